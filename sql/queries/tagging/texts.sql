-- One row per wanted song, in the order wanted, with its interpretations, the top-rated first.
with comments as (
    select
        song_id,
        list(interpretation order by rating desc nulls last, load_id, position)[:$interpretations] as interpretations
    from interpretations
    semi join wanted using (song_id)
    group by song_id
)

select song_id, artist, title, lyrics, coalesce(interpretations, []) as interpretations
from wanted
join songs using (song_id)
join song_texts using (song_id)
left join comments using (song_id)
order by wanted.place
