-- One row per song among the highest and the lowest. An artist's near-identical versions show once.
-- Ten times as many are looked at as are wanted, which leaves room for those versions.
with extremes as (
    (from song_values where value is not null order by value desc, song_id limit 10 * $each)
    union
    (from song_values where value is not null order by value, song_id limit 10 * $each)
),

shown_once as (
    select distinct on (family_id, artist) song_scores.*, value
    from extremes
    join song_scores using (song_id)
    order by title is null, abs(value - (select median(value) from extremes)) desc, song_id
),

ranked as (
    select *, row_number() over (order by value desc, idf_trimean desc, song_id) as place, count(*) over () as places
    from shown_once
)

select song_id, external_id, title, artist, year, unique_words, value
from ranked
where place <= $each or place > places - $each
order by place
