-- What `measure` worked out. Read it through the views song_measures and artist_measures,
-- which hide whatever a later change to the database has outdated.

create table measure_settings (
    mtld_threshold double not null,
    mattr_window integer not null,
    hdd_draws integer not null,
    coverage double,
    artist_words integer not null,
    last_reclean integer not null,
    frequencies_version varchar not null
);

create table measured_songs (
    song_id bigint not null,
    words integer not null,
    ttr double,
    mtld double,
    mattr double,
    hdd double,
    repeated_lines double,
    compressibility double,
    mean_zipf double,
    vocabulary_95 integer,
    vocabulary_98 integer,
    vocabulary_custom integer
);

-- song_id is the song in which the artist's first words end.
create table measured_artists (
    artist_key varchar not null,
    song_id bigint not null,
    fingerprint_sum hugeint not null,
    vocabulary integer not null
);
