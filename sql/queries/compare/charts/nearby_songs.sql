-- One row per song that has one of the wanted artists or one of the wanted titles.
select distinct artist_key, artist, title
from named_songs
where title is not null
    and (artist_key in (select unnest($artist_keys::varchar[])) or lower(title) in (select lower(unnest($titles::varchar[]))))
order by all
