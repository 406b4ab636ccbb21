-- One row per song, with the work that it is a version of. Lists show the version whose `precedence` is least: one with
-- a score, then the best named, the original, the earliest. The rest only makes the choice the same in any load order.
select
    song_id,
    artist_key,
    year,
    lyric_id,
    coalesce(work_id, lyric_id, -song_id) as work_id,
    lns,
    {
        'lacks_score': lns is null,
        'lacks_title': title is null or try_cast(title as integer) is not null,
        'lacks_artist': artist is null,
        'is_reworked': coalesce(regexp_matches(
            title, '(?i) (?:[(\[]|- ).*(?:mix|\b(?:live|cover|demo|acoustic|unplugged|freestyle|karaoke))\b'
        ), false),
        'year': coalesce(year, 9999),
        'has_note': coalesce(contains(title, ' (') or contains(title, ' [') or contains(title, ' - '), false),
        'is_lower_case': coalesce(title = lower(title), true),
        'artist': artist_key,
        'title': title,
        'lns': lns,
        'album': album_key,
        'genre': genre_key,
        'song_id': song_id
    } as precedence
from named_songs
left join lyric_percentiles using (lyric_id)
left join linked_lyrics using (lyric_id)
