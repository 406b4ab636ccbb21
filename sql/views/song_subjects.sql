-- One row per song and subject that `subjects tag` gave it; rank 1 is its best.
-- A song that fits none has no row, nor has one whose tags are outdated.
select
    song_id,
    unnest(subjects) as subject,
    unnest(scores) as score,
    generate_subscripts(subjects, 1) as rank
from current_tags
