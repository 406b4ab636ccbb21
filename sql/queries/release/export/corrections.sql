-- One row per ruling of the user's on the release's names and songs, in the order in which they were made.
with released_names as (
    select distinct kind, unnest([tidied, name]) as name from names
),

rulings as (
    select load_id, position, action, kind, spelling, other_spelling, artist, null::bigint as song_id
    from on_names
    left join release_artists on artist_key = scope
    union all
    select load_id, position, action, kind, null, null, null, song_id
    from corrections
    semi join songs using (song_id)
    union all
    -- A `keep` goes out only if the release has all that it names.
    select load_id, position, action, kind, name, other, artist, null
    from corrections as kept
    where action = 'keep'
        and song_id is null
        and (artist is null or ('artist', artist) in (select (kind, name) from released_names))
        and case kind
            when 'titles' then name is null and other is null
            when 'year' then other is null and (artist, name) in (select (artist, year::varchar) from named_songs)
            else (kind, name) in (select (kind, name) from released_names)
                and (kind, other) in (select (kind, name) from released_names)
        end
)

select action, kind, spelling, other_spelling, artist, song_id
from rulings
order by load_id, position, artist, song_id
