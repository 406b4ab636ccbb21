-- One row per distinct scored song, as rankings show it: one version stands for its copies, covers and remixes.
with chosen as (
    select arg_min(song_id, precedence) as song_id, count(*) as versions
    from song_versions
    group by work_id
)

select song_id, external_id, artist, title, album, year, genre, lyric_id, unique_words, idf_trimean, lns, versions
from song_scores
join chosen using (song_id)
