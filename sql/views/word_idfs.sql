-- One row per word of the frequency table, with its inverse document frequency (Ellis et al. 2015, section 3.1).
select word, document_count, word_count, idf(document_count, documents) as idf
from frequencies
cross join frequency_table
