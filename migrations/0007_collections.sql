-- Songs that change: where each stands in the user's files, which loads supplied it, and what it was before.

-- A record is a song's place in one collection. `collection` is the name given, if any. `file` tells files apart:
-- the path, with any sheet or query.
create table records (
    record_id bigint not null,
    song_id bigint not null,
    collection varchar,
    file varchar not null,
    path varchar not null,
    position bigint not null,
    sha256 varchar,
    first_record ubigint,
    id_header varchar,
    is_release boolean not null
);

-- A record lasts as long as any load that supplied it, and a song as long as any of its records.
create table supplies (
    load_id integer not null,
    record_id bigint not null
);

-- What a song was from one load until another changed it, so that removing the second load can undo that.
create table earlier_versions (
    song_id bigint not null,
    since_load integer not null,
    until_load integer not null,
    external_id varchar,
    artist varchar,
    title varchar,
    album varchar,
    year integer,
    genre varchar,
    extra map(varchar, varchar),
    not_a_lyric boolean not null,
    fingerprint ubigint,
    has_text boolean not null,
    text_hash ubigint
);

create table earlier_texts (
    song_id bigint not null,
    text_hash ubigint,
    lyrics varchar using compression zstd
);

create table issued_ids (
    last_song_id bigint not null
);

-- Every load's labels and interpretations. The views subject_labels and interpretations show each once.
create table supplied_labels (
    load_id integer not null,
    song_id bigint not null,
    subject varchar not null
);

create table supplied_interpretations (
    load_id integer not null,
    position bigint not null,
    song_id bigint not null,
    interpretation varchar not null,
    rating double
);

insert into records
select
    song_id,
    song_id,
    null,
    concat_ws('#', path, options ->> 'table', options ->> 'query'),
    path,
    position,
    sha256,
    first_record,
    nullif(naming, '')::json ->> '$.columns.id',
    kind = 'release'
from songs
join loads using (load_id)
join sources using (load_id, source)
order by song_id;

insert into supplies select load_id, song_id from songs order by all;
insert into issued_ids select coalesce(max(song_id), 0) from songs;
insert into supplied_labels from subject_labels;
insert into supplied_interpretations from interpretations;
drop table subject_labels;
drop table interpretations;

-- The types of the user's columns are worked out from the songs.
drop table user_columns;

-- From here on a song's load_id is that of the load that last changed it.
alter table songs drop column source;
alter table songs drop column position;
alter table songs drop column record_key;
alter table songs drop column naming;

alter table loads add column changed bigint default 0;
alter table loads add column removed bigint default 0;
