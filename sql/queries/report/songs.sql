-- One row per distinct song among the highest and the lowest.
with ranked as (
    select
        song_id, external_id, title, artist, year, unique_words, value,
        row_number() over (order by value desc, idf_trimean desc, artist, title, song_id) as place,
        count(*) over () as places
    from distinct_songs
    join song_values using (song_id)
    where value is not null
)

select song_id, external_id, title, artist, year, unique_words, value
from ranked
where place <= $each or place > places - $each
order by place
