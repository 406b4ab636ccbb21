-- One row per lyric among an artist's first words, for the artists who have as many as `measure` asked for.
-- Songs come by year, undated ones last, then as loaded. Near-identical lyrics count once.
with distinct_lyrics as (
    select artist_key, min((coalesce(year, 9999), song_id, lyric_id, words)) as first_song
    from named_songs
    join lyric_quartiles using (lyric_id)
    left join lyric_families using (lyric_id)
    where artist_key is not null and rejection is null
    group by artist_key, coalesce(family_id, lyric_id)
),

counted as (
    select
        artist_key,
        first_song[2] as song_id,
        first_song[3] as lyric_id,
        first_song[4] as words,
        sum(words) over (partition by artist_key order by first_song[1], song_id) - words as words_before,
        sum(words) over (partition by artist_key) as all_words
    from distinct_lyrics
)

select
    artist_key,
    song_id,
    lyric_id,
    least(words, artist_words - words_before)::integer as words,
    words_before + words >= artist_words as is_last
from counted
cross join measure_settings
where words_before < artist_words and all_words >= artist_words
