-- The songs whose text matches a pattern. The quicker pattern of its tail is asked first.
-- Those whose title matches too are placed first, and those without a title last.
with having_phrase as (
    select song_id
    from song_texts
    where ($any_song or song_id in (select song_id from among))
        and case when regexp_matches(lyrics, $tail) then regexp_matches(lyrics, $whole) else false end
)

select song_id, case when regexp_matches(title, $whole) then 0 when title is not null then 1 else 2 end as place
from having_phrase
join songs using (song_id)
where not not_a_lyric and song_id not in (select song_id from excluded_songs)
