-- The highest or lowest scored songs that pass the filters; a filter that is NULL passes all.
-- Of a song's versions that pass, one shows. The range of scores is then asked of that one.
with tagged as (
    select song_id, max(score) as subject_score
    from song_subjects
    where $subjects is not null and list_contains($subjects, subject)
    group by song_id
),

of_genres as (
    select song_id
    from songs
    where genre in (select unnest($genres::varchar[]))
),

wanted as not materialized (
    select song_id, lyric_id, work_id, lns, precedence, subject_score
    from song_versions
    left join tagged using (song_id)
    where ($artists is null or list_contains($artists, artist_key))
        and ($genres is null or song_id in (select song_id from of_genres))
        and ($first_year is null or year >= $first_year)
        and ($last_year is null or year <= $last_year)
        and ($subjects is null or subject_score is not null)
),

entries as (
    select lyric_id, unnest(word_ids) as word_id, unnest(counts) as count
    from lyric_bags
    where $coverage is not null and lyric_id in (select lyric_id from wanted)
),

coverages as (
    select lyric_id, 100 * coalesce(sum(count) filter (known_words.word_id is not null), 0) / sum(count) as coverage
    from entries
    left join known_words using (word_id)
    group by lyric_id
),

shown as (
    select unnest(arg_min(struct_pack(song_id, lns, subject_score, coverage), precedence))
    from wanted
    left join coverages using (lyric_id)
    where $coverage is null or coverage >= $coverage
    group by work_id
),

in_range as materialized (
    select song_id, subject_score, coverage, if($lowest, lns, -lns) as place
    from shown
    where lns between $min_lns and $max_lns
),

-- Only songs that reach the last place shown need their other columns.
leading_songs as (
    from in_range
    where place <= (select max(place) from (select place from in_range order by place limit $limit))
)

select song_id, external_id, artist, title, album, year, genre, unique_words, idf_trimean, lns, subject_score, coverage
from song_scores
join leading_songs using (song_id)
order by place, if($lowest, idf_trimean, -idf_trimean), artist, title, song_id
limit $limit
