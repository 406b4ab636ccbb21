-- Lists of songs or artists, and the tests run on them.
-- Entries are kept as they were written and matched when used, so songs may arrive before or after a chart.

create table charts (
    load_id integer not null,
    name varchar not null,
    level varchar not null
);

create table chart_entries (
    load_id integer not null,
    position bigint not null,
    rank bigint,
    artist varchar,
    title varchar
);

-- A comparison of a chart carries that chart's load_id, and goes when the chart does.
create table comparisons (
    load_id integer,
    made_at timestamp not null,
    name varchar not null,
    is_named boolean not null,
    first_group varchar not null,
    second_group varchar,
    level varchar not null,
    n bigint not null,
    median_z double not null,
    share_p05 double not null,
    share_p01 double not null,
    share_p001 double not null,
    share_p0001 double not null,
    share_p00001 double not null,
    rank_r double,
    rank_p double,
    first_median double not null,
    second_median double not null,
    effect_size double not null,
    effect_low double,
    effect_high double,
    first_items bigint not null,
    second_items bigint not null,
    measure varchar not null,
    size bigint,
    tests bigint not null,
    seed bigint not null,
    z_values double[] not null
);
