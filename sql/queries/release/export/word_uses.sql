-- One row per word of the released lyrics, with its counts; and one per lyric, with its artist.
create temp table used_words as
with entries as (
    select unnest(word_ids) as word_id, unnest(counts) as count, lyric_id in (select lyric_id from lyric_scores) as passed
    from lyric_bags
    semi join lyric_statistics using (lyric_id)
)

select word_id, count(*) as lyrics, count(*) filter (passed) as corpus_lyrics, sum(count * passed::integer)::bigint as corpus_count
from entries
group by word_id;

-- All versions of a lyric count for one artist, so that covers do not vouch for each other.
create temp table lyric_artists as
select distinct lyric_id, min(artist_id) over (partition by coalesce(family_id, lyric_id)) as artist_id
from named_songs
left join release_artists using (artist_key)
left join lyric_families using (lyric_id)
