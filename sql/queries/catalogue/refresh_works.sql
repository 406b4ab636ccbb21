-- Lyrics of one title are compared in a block, once: its checksum says whether it has changed since.
create temp table title_blocks as
with titled as materialized (
    select distinct bare_title(title) as bare, artist_key, lyric_id, fingerprint, lower(title) like '%mix%' as is_remix
    from named_songs
    join lyric_sketches using (lyric_id)
    where title is not null
),

repeated as (
    select bare, count(*) as lyrics
    from titled
    where bare <> ''
    group by bare
    having count(*) > 1
)

-- To keep the work linear, a very common title has a block for each artist.
select
    bit_xor(hash(bare, artist_key, lyric_id, fingerprint, is_remix)) as checksum,
    list(struct_pack(artist_key, lyric_id, is_remix)) as members
from titled
join repeated using (bare)
group by bare, if(lyrics > 40, artist_key, '')
having count(*) between 2 and 40;

delete from compared_titles where checksum not in (select checksum from title_blocks);

-- Versions share more of their words than chance gives. Unrelated lyrics share about a sixth, and hardly ever a third.
insert into compared_titles
with new_blocks as materialized (
    from title_blocks anti join compared_titles using (checksum)
),

members as materialized (
    select checksum, artist_key, lyric_id, is_remix, word_bits::bit as bits, words_in_sketch(word_bits::bit) as size
    from (select checksum, unnest(members, recursive := true) from new_blocks)
    join lyric_sketches using (lyric_id)
),

linked as (
    select one.checksum, list(struct_pack(one := one.lyric_id, other := other.lyric_id)) as links
    from members as one
    join members as other on one.checksum = other.checksum and one.lyric_id < other.lyric_id
    where (one.size + other.size) / words_in_sketch(one.bits | other.bits) - 1 >= case
        when one.artist_key = other.artist_key then if(one.is_remix or other.is_remix, 0.1, 0.25)
        else 0.35
    end
    group by one.checksum
)

select checksum, links
from new_blocks
left join linked using (checksum);

drop table title_blocks;
delete from family_works;

-- A work is the families that such links connect, under the lowest of their ids.
insert into family_works
with recursive links as materialized (
    select coalesce(ones.family_id, one) as one, coalesce(others.family_id, other) as other
    from (select unnest(links, recursive := true) from compared_titles)
    left join lyric_families as ones on ones.lyric_id = one
    left join lyric_families as others on others.lyric_id = other
),

both_ways as materialized (
    select one, other from links union select other, one from links
),

reached (family_id, work_id) as (
    select other, one from both_ways where one < other
    union
    select other, work_id from reached join both_ways on one = family_id where work_id < other
)

select family_id, min(work_id)
from reached
group by family_id
