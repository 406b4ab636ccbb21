-- One row per wanted song, in the order wanted, with its top-rated interpretations as one text.
with comments as (
    select
        song_id,
        list(interpretation order by rating desc nulls last, load_id, position)[:$interpretations] as interpretations
    from interpretations
    semi join wanted using (song_id)
    group by song_id
)

select artist, array_to_string(interpretations, chr(10)) as interpretations
from wanted
left join songs using (song_id)
left join comments using (song_id)
order by wanted.place
