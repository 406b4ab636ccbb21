-- One row per stored comparison, with a checksum of what it rests on.
-- A view cannot run a stored condition, so every scored song counts, by the columns that the comparison names.
with chart_hashes as (
    select
        lower(name) as chart,
        level as chart_level,
        sum(md5_number_lower(concat(position, ' ', rank, chr(30), artist, chr(30), title))) as chart_hash
    from charts
    join chart_entries using (load_id)
    group by name, level
),

-- `named` is a text that holds the name of each column read.
runs as (
    select
        name,
        measure,
        concat(one.chart_hash, ' ', other.chart_hash) as charts_hash,
        lower(concat_ws(
            ' ',
            measure,
            level,
            if(one.chart is null, first_group, if(level = 'song', 'artist title', 'artist')),
            if(other.chart is null, second_group, if(level = 'song', 'artist title', 'artist'))
        )) as named
    from comparisons
    left join chart_hashes as one on one.chart = lower(trim(first_group))
    left join chart_hashes as other on other.chart = lower(trim(second_group))
),

own_names as (
    select list(distinct name order by name) as own_names from (select unnest(map_keys(extra)) as name from songs)
),

columns_read as (
    select
        runs.*,
        list_filter(
            ['lns', 'external_id', 'artist', 'title', 'album', 'year', 'genre', 'lyric_id'],
            lambda each: contains(named, each)
        ) as standard,
        list_filter(coalesce(own_names, []), lambda each: contains(named, replace(lower(each), '"', '""'))) as own
    from runs, own_names
),

-- Comparisons that read the same columns share one pass over the songs.
passes as (
    select
        measure,
        standard,
        own,
        row_number() over (order by measure, standard, own) as pass,
        list_contains(standard, 'lns') as reads_lns,
        list_contains(standard, 'external_id') as reads_id,
        list_contains(standard, 'artist') as reads_artist,
        list_contains(standard, 'title') as reads_title,
        list_contains(standard, 'album') as reads_album,
        list_contains(standard, 'year') as reads_year,
        list_contains(standard, 'genre') as reads_genre,
        list_contains(standard, 'lyric_id') as reads_lyric_id
    from columns_read
    group by measure, standard, own
),

of_songs as (
    select
        pass,
        sum(md5_number_lower(concat(
            song_id, ' ', fingerprint, ' ', coalesce(family_id, lyric_id), ' ',
            if(reads_lns, lns, null), ' ',
            if(reads_year, year, null), ' ',
            if(reads_lyric_id, lyric_id, null), chr(30),
            if(reads_id, external_id, null), chr(30),
            if(reads_artist, concat(artist, chr(31), artist_credit), null), chr(30),
            if(reads_title, title, null), chr(30),
            if(reads_album, album, null), chr(30),
            if(reads_genre, genre, null)
        ))) as songs_hash
    from named_songs
    join lyric_percentiles using (lyric_id)
    join lyric_bags using (lyric_id)
    left join lyric_families using (lyric_id)
    cross join passes
    group by pass
),

-- Unscored songs' cells count too, since all of a column's cells decide how its numbers are read.
of_cells as (
    select pass, sum(md5_number_lower(song_id || chr(30) || name || chr(30) || extra[name])) as cells_hash
    from songs, (select pass, unnest(own) as name from passes)
    group by pass
),

of_measures as (
    select
        pass,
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
        end))) as measures_hash
    from song_measures
    semi join scored_songs using (song_id)
    join passes on measure not in ('lns', 'idf_trimean', 'unique_words')
    group by pass
),

-- A subquery, or a column picked by pattern or place, may read anything. Whatever is not derived comes through `loads`.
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
        frequencies_sha256, '|', charts_hash, '|', songs_hash, '|', cells_hash, '|', measures_hash, '|',
        if(regexp_matches(named, '\b(select|from|columns)\b|#\d'), anything, null)
    )) as inputs_hash
from columns_read
join passes using (measure, standard, own)
left join of_songs using (pass)
left join of_cells using (pass)
left join of_measures using (pass)
cross join of_anything
cross join (select frequencies_sha256 from frequency_table)
