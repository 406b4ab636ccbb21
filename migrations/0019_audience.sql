-- Whom each song suits. lnsdb fills the first two tables whenever it writes.

-- At most one row: the lists by which the songs were judged.
create table audience_settings (
    fingerprint varchar not null
);

-- A row holds while its song has this lyric, text, artist and title.
create table stored_audience (
    song_id bigint not null,
    lyric_id bigint not null,
    text_hash ubigint,
    artist varchar,
    title varchar,
    mean_level double not null,
    explicit boolean not null
);

-- Songs that a release called explicit. A bag of words shows no masks, so this counts while a song has no text.
create table released_explicit_songs (
    load_id integer not null,
    song_id bigint not null
);
