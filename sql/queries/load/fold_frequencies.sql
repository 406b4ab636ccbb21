-- One row per lower-case word, less the contraction stubs that the paper leaves out (footnote 5).
-- Two spellings may share documents, so their document counts cannot be added up.
select lower(word) as word, max(document_count) as document_count, sum(word_count) as word_count
from incoming
where document_count > 0 and not list_contains($stubs, ltrim(lower(word), ''''))
group by lower(word)
order by word
