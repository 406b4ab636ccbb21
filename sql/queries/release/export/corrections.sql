-- One row per ruling of the user's on the release's names and songs, in the order in which they were made.
with rulings as (
    select load_id, position, action, kind, spelling, other_spelling, artist, null::bigint as song_id
    from on_names
    left join release_artists on artist_key = scope
    union all
    select load_id, position, action, kind, null, null, null, song_id
    from corrections
    semi join songs using (song_id)
)

select action, kind, spelling, other_spelling, artist, song_id
from rulings
order by load_id, position, artist, song_id
