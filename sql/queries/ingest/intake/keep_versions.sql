insert into earlier_versions by name
select
    songs.* exclude (load_id, lyric_id),
    load_id as since_load,
    $load_id as until_load,
    fingerprint,
    song_id in (select song_id from song_texts) as has_text
from songs
semi join changed using (song_id)
left join lyric_bags using (lyric_id)
