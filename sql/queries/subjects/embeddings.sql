-- One row per wanted passage that this encoder has already embedded.
select passage_hash, components
from embeddings
semi join wanted using (passage_hash)
where encoder = $encoder
