-- The database's words that are among the commonest, or in the class's list.
select word_id
from words
where word in (select word from word_ranks where rank <= $commonest) or word in (select word from word_list)
