-- One row per word of the frequency table that the IDFs come from.
select word, document_count, word_count
from release_frequencies
order by word
