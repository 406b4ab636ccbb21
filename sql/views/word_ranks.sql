-- One row per word of the frequency table, with its place from the commonest down and its Zipf frequency,
-- the logarithm of its uses in a billion words. A table without word counts is ranked by documents.
select
    word,
    row_number() over (order by word_count desc nulls last, document_count desc, word)::integer as rank,
    case when word_count > 0 then log10(1e9 * word_count / sum(word_count) over ()) end as zipf
from frequencies
