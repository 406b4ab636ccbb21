-- What is worked out from the songs' names. lnsdb fills these after it builds the macros that they rest on.

create table genre_cells (
    cell varchar not null,
    genre varchar not null,
    genre_key varchar not null
);

create table family_works (
    family_id bigint not null,
    work_id bigint not null
);

create table compared_titles (
    checksum ubigint not null,
    links struct(one bigint, other bigint)[]
);

-- A comparison that took a list of genres for one genre no longer holds.
update comparisons
set inputs_hash = 0
where concat(first_group, second_group) ilike '%genre%' and exists (from songs where regexp_matches(genre, '[;,|/␀&]'));
