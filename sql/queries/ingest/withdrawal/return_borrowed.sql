-- A borrowed cell becomes what the latest remaining load that had the cell itself said, or NULL if there is none.
create or replace temp macro lender(history, cell) as
list_filter(history, lambda supply: not list_contains(supply.borrowed, cell))[1];

create temp table returned as
with supplied as (
    select song_id, load_id, coalesce(borrowed, []) as borrowed
    from supplies
    join records using (record_id)
    where song_id in (select song_id from supplies join records using (record_id) where borrowed is not null)
),

versions as (
    from earlier_versions semi join supplied using (song_id)
    union all by name
    select
        songs.* exclude (load_id, lyric_id),
        load_id as since_load,
        fingerprint,
        song_id in (select song_id from song_texts) as has_text
    from songs
    semi join supplied using (song_id)
    left join lyric_bags using (lyric_id)
),

said as (
    select load_id, borrowed, versions.*
    from supplied
    asof join versions on supplied.song_id = versions.song_id and load_id >= since_load
),

histories as (
    select versions.song_id, versions.since_load, list(said order by load_id desc) as history
    from versions
    join said on said.song_id = versions.song_id and (load_id < versions.until_load or versions.until_load is null)
    group by all
    having bool_or(len(borrowed) > 0 and load_id >= versions.since_load)
)

select versions.* replace (
    lender(history, 'artist').artist as artist,
    lender(history, 'title').title as title,
    lender(history, 'album').album as album,
    lender(history, 'year').year as year,
    lender(history, 'genre').genre as genre,
    map_from_entries(list_filter(
        [{'key': name, 'value': lender(history, 'extra.' || name).extra[name]} for name in map_keys(extra)],
        lambda cell: cell.value is not null
    )) as extra,
    nullif(list_sort(list_filter(
        map_keys(extra), lambda name: list_contains(lender(history, 'extra.' || name).decimal_commas, name)
    )), []) as decimal_commas,
    coalesce(lender(history, 'text').has_text, false) as has_text,
    lender(history, 'text').text_hash as text_hash,
    coalesce(lender(history, 'text').prose, false) as prose,
    lender(history, 'bag').fingerprint as fingerprint,
    coalesce(lender(history, 'bag').not_a_lyric, false) as not_a_lyric
)
from versions
join histories using (song_id, since_load)
except
from versions;

delete from earlier_versions where (song_id, since_load) in (select (song_id, since_load) from returned);
insert into earlier_versions by name from returned where until_load is not null
