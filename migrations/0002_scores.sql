-- Word frequencies, calibrations, and what the two say about each lyric.

create table frequency_table (
    name varchar not null,
    documents bigint not null,
    frequencies_sha256 varchar not null
);

create table frequencies (
    word varchar not null,
    document_count integer not null,
    word_count bigint
);

create table lyric_statistics (
    lyric_id bigint not null,
    words integer not null,
    distinct_words integer not null,
    dictionary_words integer not null,
    unique_words integer not null,
    q1_below integer,
    q1_above integer,
    median_below integer,
    median_above integer,
    q3_below integer,
    q3_above integer,
    drawn_trimean double
);

create table calibrations (
    calibration_id integer not null,
    name varchar not null,
    active boolean not null,
    made_at timestamp not null,
    lnsdb_version varchar not null,
    rules_version integer not null,
    frequencies_sha256 varchar not null,
    corpus_sha256 varchar not null,
    lyrics bigint not null,
    draws bigint not null,
    seed bigint not null
);

create table calibration_curves (
    calibration_id integer not null,
    unique_words integer not null,
    millionths integer[] not null
);

create table calibration_cells (
    cell integer not null,
    steps_below integer not null,
    steps integer[] not null
);

create table lyric_percentiles (
    lyric_id bigint not null,
    lns double not null
);
