delete from genre_cells;

-- One row per genre cell in use, with its genres in their best spellings, and their keys, between semicolons.
insert into genre_cells
with cells as (
    select genre as cell, genres_in(genre) as spellings, count(*) as songs
    from songs
    where genre is not null
    group by genre
),

listed as materialized (
    select cell, songs, unnest(spellings) as spelling, generate_subscripts(spellings, 1) as place
    from cells
),

spellings as materialized (
    select spelling, coalesce(key, fold_genre(spelling)) as key, name as ruled_name, songs
    from (select spelling, sum(songs) as songs from listed group by spelling)
    left join ruled_genres using (spelling)
),

-- As ruled, then mixed case, then capitals, then no slug, then the commonest.
best as (
    select
        key,
        arg_min(spelling, (
            spelling is distinct from ruled_name,
            spelling in (lower(spelling), upper(spelling)),
            spelling = lower(spelling),
            spelling similar to '[^ A-Z]*[-_][^ A-Z]*',
            -songs,
            spelling
        )) as name
    from spellings
    group by key
),

genres as (
    select cell, key, name, min(place) as place
    from listed
    join spellings using (spelling)
    join best using (key)
    group by cell, key, name
)

select cell, string_agg(name, ';' order by place), string_agg(key, ';' order by place)
from genres
group by cell
