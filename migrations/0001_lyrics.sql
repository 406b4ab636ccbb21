-- Songs as they were loaded, and the bags of words made from them.
-- There are no primary keys: their indexes would cost more to build than the rows do.

create table cleaning_rules (
    rules_version integer not null
);

create table loads (
    load_id integer not null,
    kind varchar not null,
    loaded_at timestamp not null,
    lnsdb_version varchar not null,
    rules_version integer not null,
    options json not null,
    records bigint not null
);

create table sources (
    load_id integer not null,
    source integer not null,
    path varchar not null,
    bytes bigint,
    sha256 varchar,
    first_record ubigint
);

create table songs (
    song_id bigint not null,
    load_id integer not null,
    source integer not null,
    position bigint not null,
    external_id varchar,
    artist varchar,
    title varchar,
    album varchar,
    year integer,
    genre varchar,
    extra map(varchar, varchar),
    lyric_id bigint,
    not_a_lyric boolean not null,
    record_key ubigint,
    text_hash ubigint,
    naming varchar
);

create table song_texts (
    song_id bigint not null,
    lyrics varchar using compression zstd
);

create table names (
    kind varchar not null,
    spelling varchar not null,
    key varchar not null,
    tidied varchar not null,
    rank integer not null,
    name varchar not null
);

create table user_columns (
    load_id integer not null,
    name varchar not null,
    all_integers boolean not null,
    all_numbers boolean not null
);

create table words (
    word_id integer not null,
    word varchar not null,
    word_hash ubigint not null,
    in_dictionary boolean not null
);

create table lyric_bags (
    lyric_id bigint not null,
    fingerprint ubigint not null,
    word_ids integer[] not null,
    counts integer[] not null
);

create table lyric_sketches (
    lyric_id bigint not null,
    fingerprint ubigint not null,
    bands uinteger[] not null,
    word_bits blob not null using compression uncompressed
);

create table lyric_links (
    band uinteger not null,
    lyric_id bigint not null,
    leader_id bigint not null
);

create table lyric_families (
    lyric_id bigint not null,
    family_id bigint not null
);
