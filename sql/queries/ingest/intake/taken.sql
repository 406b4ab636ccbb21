-- One row per song that is new or changes, with the row that it takes: of several, the last with a text.
-- A bag of words never replaces a song that has its text.
with latest as (
    select
        song_id,
        coalesce(max(row_id) filter (has_text), max(row_id)) as row_id,
        song_id <= $last_song_id and song_id in (select song_id from song_texts) as had_text
    from placed
    join incoming using (row_id)
    group by song_id
),

compared as (
    select
        row_id,
        song_id,
        songs.load_id is null as is_new,
        incoming.has_text,
        keeps_lyric,
        had_text,
        incoming.has_text and (not had_text or incoming.text_hash is distinct from songs.text_hash) as takes_text,
        incoming.not_a_lyric and incoming.has_text and is_restored is not null as stays_restored,
        (not stays_restored and (incoming.lyric_id, incoming.not_a_lyric) is distinct from (songs.lyric_id, songs.not_a_lyric))
            or incoming.prose is distinct from songs.prose
            or incoming.extra is distinct from songs.extra
            or incoming.decimal_commas is distinct from songs.decimal_commas
            or [incoming.external_id, incoming.artist, incoming.title, incoming.album, incoming.year::varchar, incoming.genre]
                is distinct from [songs.external_id, songs.artist, songs.title, songs.album, songs.year::varchar, songs.genre]
            as differs
    from latest
    join incoming using (row_id)
    left join songs using (song_id)
    left join (select song_id, true as is_restored from restored_songs) using (song_id)
)

select row_id, song_id, is_new, takes_text
from compared
where is_new or takes_text or (differs and (has_text or keeps_lyric or not had_text))
