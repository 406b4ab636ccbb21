-- What each song is about, as a vector. lnsdb fills these whenever it writes.

-- At most one row: the word vectors that made the songs'.
create table vector_settings (
    fingerprint varchar not null,
    width integer not null
);

-- A row holds while its song has this lyric and title. Each component is a signed byte times `step`, and eight
-- share a number, lowest first: DuckDB writes that three times as fast as a list of bytes, and reads it twice as fast.
-- `step` is 0 if none of the lyric's words has a vector.
create table stored_vectors (
    song_id bigint not null,
    lyric_id bigint not null,
    title varchar,
    step float not null,
    steps ubigint[] not null
);
