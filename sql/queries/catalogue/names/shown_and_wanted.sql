-- One row per spelling of one kind of name, with the name that it is shown under and the one that is wanted.
with spelled as (
    select 'artist' as kind, '' as scope, null as artist, songs.artist as spelling, wanted.artist as wanted
    from songs
    join wanted using (song_id)
    union all
    select 'album', coalesce(key, ''), name, songs.album, wanted.album
    from songs
    join wanted using (song_id)
    left join names on kind = 'artist' and spelling = songs.artist
)

select artist, tidied, name, min(wanted) as wanted
from spelled
join names using (kind, scope, spelling)
where kind = $kind and wanted is not null
group by artist, tidied, name
order by all
