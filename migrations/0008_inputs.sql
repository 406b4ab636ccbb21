-- Every derived result keeps inputs_hash, a checksum of what it was worked out from. A view *_inputs says what that is now.
-- A result that still holds gets NULL here, and its checksum once those views are built. One that does not gets 0, or goes.

drop view if exists artist_opening_ends;
drop view if exists comparison_basis;
drop view if exists measure_basis;

-- Comparisons

create temp table held_comparisons as
with old as (
    select
        concat_ws(
            ' ',
            (
                select list(loaded_at order by load_id)
                from loads
                where kind in ('lyrics', 'release', 'frequencies', 'reclean')
            )::varchar,
            (select max(calibration_id) from calibrations where active)
        ) as scores,
        (select max(concat_ws(' ', mtld_threshold, mattr_window, hdd_draws, coverage)) from measure_settings) as settings
)

select name, measure
from comparisons, old
where basis in (md5(scores), md5(concat_ws(' ', scores, settings)))
    and not exists (
        from charts join loads using (load_id) where lower(charts.name) = lower(trim(second_group)) and loaded_at > made_at
    );

alter table comparisons drop column basis;
alter table comparisons add column inputs_hash ubigint;
update comparisons set inputs_hash = 0 where (name, measure) not in (select (name, measure) from held_comparisons);
drop table held_comparisons;

-- Measures

create table measures_of_songs (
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
    vocabulary_custom integer,
    inputs_hash ubigint,
    frequencies_hash ubigint
);

insert into measures_of_songs
select
    measured_songs.*,
    null,
    case
        when frequencies_version <> concat(frequencies_sha256, ' ', (select sum(word_count) from frequencies)) then 0
    end
from measured_songs, measure_settings, frequency_table
where last_reclean = (select coalesce(max(load_id), 0) from loads where kind = 'reclean')
order by song_id;

-- song_id is the song in which the artist's first words end.
create table measures_of_artists (
    artist_key varchar not null,
    song_id bigint not null,
    vocabulary integer not null,
    inputs_hash ubigint not null
);

insert into measures_of_artists
select
    artist_key,
    song_id,
    vocabulary,
    md5_number_lower(concat_ws(' ', artist_words, cleaning_rules.rules_version, fingerprint_sum, song_id, text_hash))
from measured_artists
join songs using (song_id)
cross join measure_settings
cross join cleaning_rules;

drop table measured_songs;
drop table measured_artists;
alter table measure_settings drop column last_reclean;
alter table measure_settings drop column frequencies_version;

-- The model and its tags

alter table subject_model add column is_trained boolean;
alter table subject_model add column inputs_hash ubigint;
update subject_model set is_trained = (recipe ->> 'method') <> 'described';

update subject_model
set inputs_hash = 0
where not list_has_all((select coalesce(list(distinct subject), []) from supplied_labels), subjects);

-- Tags that came with a release rest on their song alone.
create table tags (
    song_id bigint not null,
    subjects varchar[] not null,
    scores double[] not null,
    is_released boolean not null,
    inputs_hash ubigint
);

insert into tags
with comments as (
    select song_id, bit_xor(hash(interpretation, rating)) as interpretations_hash
    from supplied_interpretations
    where 'interpretations' in (select source from subject_model_sources)
    group by song_id
),

tagging as (
    select max(concat_ws(' ', digest, min_score, top, 1)) as settings from subject_model
)

select song_id, subjects, scores, inputs_hash = 0, null
from subject_tags
join songs using (song_id)
left join comments using (song_id)
cross join tagging
where inputs_hash in (0, hash(settings, text_hash, artist, title, interpretations_hash))
order by song_id;

drop table subject_tags;

-- Evaluations. The views that take the tables' names show those that hold.

create table evaluations as from subject_evaluations;
create table evaluated_accuracies as from subject_accuracies;
create table evaluated_predictions as from subject_predictions;
create table evaluated_sweeps as from subject_sweeps;
create table evaluated_terms as from subject_terms;
create table evaluated_tests as from subject_tests;
drop table subject_evaluations;
drop table subject_accuracies;
drop table subject_predictions;
drop table subject_sweeps;
drop table subject_terms;
drop table subject_tests;
alter table evaluations add column inputs_hash ubigint;

update evaluations
set inputs_hash = 0
where evaluated_at < (select max(loaded_at) from loads where kind = 'subjects')
    or method in (
        select method
        from (select method, song_id, unnest(subjects) as subject from evaluated_predictions)
        anti join supplied_labels using (song_id, subject)
    )
    or (select max(songs) from evaluated_accuracies where method = evaluations.method)
        <> (select count(distinct song_id) from evaluated_predictions where method = evaluations.method);

-- Calibrations. One that was made here holds if the lyrics, sampled as they were then, give its corpus_sha256.

alter table calibrations add column inputs_hash ubigint;

update calibrations
set inputs_hash = 0
where name = 'own' and corpus_sha256 is distinct from (
    select sha256(string_agg(fingerprint::varchar, ' ' order by fingerprint))
    from (
        select fingerprint
        from lyric_statistics
        join lyric_bags using (lyric_id)
        where dictionary_words * 5 >= distinct_words * 4 and unique_words >= 12
        order by md5_number(fingerprint || ' ' || seed)
        limit 300000
    )
);
