-- One row per wanted row and song that it names.
with by_id as (
    select wanted.position, song_id
    from wanted
    join songs on songs.external_id = wanted.id
)

select position, song_id from by_id
union all
select position, song_id
from wanted
join candidates using (artist_key, title_key)
where position not in (select position from by_id)
order by position, song_id
