-- One row per song that was read from a file, with where that file is.
select distinct on (song_id)
    song_id,
    path,
    position,
    -- A table, such as a beets library, may name the audio file in a column.
    list_filter(
        [path, extra['path']],
        lambda name: regexp_matches(name, '(?i)\.(mp3|flac|m4[ab]|og[ag]|opus|wav|aiff?|wma)$')
            and not regexp_matches(name, '(?i)\.(zip|tar|tar\.\w+|tgz|tbz2|txz)[/\\]')
    )[1] as audio_path
from records
join songs using (song_id)
where not is_release and not regexp_matches(path, '^(<|-$|/dev/)')
order by song_id, audio_path is null, record_id desc
