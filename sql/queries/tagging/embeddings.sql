-- One row per wanted passage that this encoder has already embedded.
-- Finding the rows first keeps DuckDB from reading every stored vector.
select passage_hash, components
from embeddings
where rowid in (select rowid from embeddings semi join wanted using (passage_hash) where encoder = $encoder)
