-- One row per lower-case word, less the contraction stubs that the paper leaves out (footnote 5).
-- Two spellings may share documents, so their document counts cannot be added up.
with folded as (
    select lower(nfc_normalize(word)) as word, max(document_count) as document_count, sum(word_count) as word_count
    from incoming
    where document_count > 0 and not list_contains($stubs, ltrim(lower(word), ''''))
    group by all
),

-- Cleaning writes "colour" as "color", which must not be rare just because the table is British.
respelled as (
    select word, document_count, word_count, true as as_written from folded
    union all
    select meant, document_count, word_count, false from folded join respellings on written = word
)

select word, document_count, word_count
from respelled
qualify row_number() over (partition by word order by document_count desc, as_written desc, word_count desc) = 1
order by word
