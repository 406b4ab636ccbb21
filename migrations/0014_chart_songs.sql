alter table chart_entries add column year integer;

-- The songs that each entry names. Matching folds names in Python, so no view can do it.
create table chart_matches (
    load_id integer not null,
    position bigint not null,
    song_id bigint not null
);
