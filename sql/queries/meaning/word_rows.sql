-- One row per word of the database that has a vector.
select word_id, row
from words
join vector_words using (word)
