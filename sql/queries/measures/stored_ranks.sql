-- One row per word that the songs use and the frequency table ranks.
select word_id, rank
from words
join word_ranks using (word)
