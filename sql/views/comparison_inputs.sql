-- One row per stored comparison, with a checksum of what it rests on.
-- A view cannot run a stored condition, so every scored song counts, by the columns that the comparison names.
-- Each column is summed once, however many comparisons name it.
with chart_hashes as (
    select
        lower(name) as chart,
        level as chart_level,
        concat(
            sum(md5_number_lower(concat(position, ' ', rank, chr(30), artist, chr(30), title, chr(30) || year))), ' ',
            -- Entries find their artists through any spelling, even one that no scored song has.
            (select sum(md5_number_lower(concat(spelling, chr(30), key))) from names where kind = 'artist')
        ) as chart_hash
    from charts
    join chart_entries using (load_id)
    group by name, level
),

-- `named` is a text that holds the name of each column read.
runs as (
    select
        name,
        measure,
        concat(one.chart_hash, '|', other.chart_hash) as charts_hash,
        exists (
            from charts
            where contains(
                lower(concat(
                    if(one.chart is null, first_group, ''), ' ', if(other.chart is null, second_group, ''), ' ', narrowing
                )),
                replace(lower(charts.name), '"', '""')
            )
        ) as has_chart_in_condition,
        lower(concat_ws(
            ' ',
            measure,
            level,
            if(one.chart is null, first_group, if(level = 'song', 'artist title', 'artist')),
            if(other.chart is null, second_group, if(level = 'song', 'artist title', 'artist')),
            narrowing,
            -- Intervals are clustered by artist and matched by year, except those that 0.1.0 stored.
            if(match_columns is not null, 'artist year', null)
        )) as named
    from (select *, concat_ws(' ', where_condition, array_to_string(match_columns, ' ')) as narrowing from comparisons)
    left join chart_hashes as one on one.chart = lower(trim(first_group))
    left join chart_hashes as other on other.chart = lower(trim(second_group))
),

standard_names as (
    select column_name
    from unnest(['lns', 'external_id', 'artist', 'title', 'album', 'year', 'genre', 'lyric_id']) as each (column_name)
    semi join runs on contains(named, column_name)
    union all
    select 'song_id' where exists (from runs)
),

own_names as (
    select column_name
    from (select distinct unnest(map_keys(extra)) as column_name from songs)
    semi join runs on contains(named, replace(lower(column_name), '"', '""'))
),

column_hashes as (
    -- Every comparison reads song_id, which stands for the song's lyric and its family.
    select
        column_name,
        sum(md5_number_lower(concat(song_id, ' ', case column_name
            when 'song_id' then concat(fingerprint, ' ', coalesce(family_id, lyric_id))
            when 'lns' then lns::varchar
            when 'external_id' then external_id
            when 'artist' then concat(artist, chr(30), artist_credit)
            when 'title' then title
            when 'album' then album
            when 'year' then year::varchar
            when 'genre' then genre
            when 'lyric_id' then lyric_id::varchar
        end))) as column_hash
    from named_songs
    join lyric_percentiles using (lyric_id)
    join lyric_bags using (lyric_id)
    left join lyric_families using (lyric_id)
    cross join standard_names
    group by column_name

    union all

    -- Unscored songs' cells count too, since all of a column's cells decide how its numbers are read.
    select
        replace(lower(column_name), '"', '""'),
        sum(md5_number_lower(concat(
            song_id, ' ', column_name, chr(30), extra[column_name], chr(30),
            list_contains(coalesce(decimal_commas, []), column_name)
        )))
    from songs
    cross join own_names
    where extra[column_name] is not null
    group by all
),

measure_hashes as (
    select
        measure,
        sum(md5_number_lower(concat(song_id, ' ', case measure
            when 'words' then words
            when 'ttr' then ttr
            when 'mtld' then mtld
            when 'mattr' then mattr
            when 'hdd' then hdd
            when 'repeated_lines' then repeated_lines
            when 'compressibility' then compressibility
            when 'mean_zipf' then mean_zipf
            when 'vocabulary_95' then vocabulary_95
            when 'vocabulary_98' then vocabulary_98
            when 'vocabulary_custom' then vocabulary_custom
        end))) as measure_hash
    from song_measures
    semi join scored_songs using (song_id)
    cross join (
        select distinct measure from runs where measure not in ('lns', 'idf_trimean', 'unique_words') and measure not like 'subject:%'
    )
    group by measure

    union all

    select measure, sum(md5_number_lower(concat(song_id, ' ', list_contains(subjects, measure[9:]))))
    from current_tags
    semi join scored_songs using (song_id)
    cross join (select distinct measure from runs where measure like 'subject:%')
    group by measure
),

-- A subquery, a chart, or a column picked by pattern or place, may read anything. Whatever is not derived comes through `loads`.
of_anything as (
    select concat_ws(
        ' ',
        (select max(load_id) from loads),
        (select max(calibration_id) from calibrations where active),
        (select concat(sum(inputs_hash), ' ', sum(frequencies_hash)) from measures_of_songs),
        (select sum(inputs_hash) from measures_of_artists),
        (select sum(inputs_hash) from tags),
        (select max(concat_ws(' ', digest, min_score, top, inputs_hash)) from subject_model),
        (select epoch_us(max(evaluated_at)) from evaluations)
    ) as anything
)

select
    name,
    measure,
    md5_number_lower(concat(
        frequencies_sha256, '|', charts_hash, '|', measure_hash, '|',
        (
            select string_agg(column_hash, ' ' order by column_name, column_hash)
            from column_hashes
            where column_name = 'song_id' or contains(named, column_name)
        ), '|',
        if(has_chart_in_condition or regexp_matches(named, '\b(select|from|columns)\b|#\d'), anything, null)
    )) as inputs_hash
from runs
left join measure_hashes using (measure)
cross join of_anything
cross join (select frequencies_sha256 from frequency_table)
