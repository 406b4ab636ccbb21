-- The database's words that are in this list.
select word_id
from words
semi join word_list using (word)
