delete from lyric_links where band in (from changed_bands);

-- In the changed bands that several lyrics share, link each to the band's leader, if they share three quarters of their words.
-- Comparing with the leader alone keeps the work linear, and the fingerprint picks the same one in any load order.
insert into lyric_links
with members as materialized (
    select band, lyric_id, fingerprint
    from (select unnest(bands) as band, lyric_id, fingerprint from lyric_sketches)
    semi join shared_bands using (band)
),

leaders as (
    select band, arg_min(lyric_id, fingerprint) as leader_id
    from members
    group by band
),

pairs as (
    select lyric_id, leader_id, list(band) as bands_in_common
    from members
    join leaders using (band)
    where lyric_id <> leader_id
    group by lyric_id, leader_id
),

compared as (
    select
        pairs.*,
        words_in_sketch(lyric.word_bits::bit) + words_in_sketch(leader.word_bits::bit) as both_sizes,
        words_in_sketch(lyric.word_bits::bit | leader.word_bits::bit) as in_either
    from pairs
    join lyric_sketches as lyric using (lyric_id)
    join lyric_sketches as leader on leader.lyric_id = leader_id
)

select unnest(bands_in_common) as band, lyric_id, leader_id
from compared
where both_sizes - in_either >= 0.75 * in_either
