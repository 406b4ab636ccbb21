-- One row per spelling of an artist or album in use, with what is already known about it.
with used as (
    select 'artist' as kind, artist as spelling, count(*) as songs from songs group by artist
    union all
    select 'album', album, count(*) from songs group by album
)

select kind, spelling, songs, key, tidied, rank
from used
left join names using (kind, spelling)
where spelling is not null
