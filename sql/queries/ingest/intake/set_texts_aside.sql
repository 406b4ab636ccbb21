-- One pass over the stored texts finds both those that are being replaced and those that rows were spared storing.
create temp table needed_texts as
with lacking as (
    select row_id, text_hash
    from taken
    join incoming using (row_id)
    where takes_text and row_id not in (select song_id from song_texts)
),

holders as (
    select text_hash, min(song_id) as song_id
    from songs
    semi join lacking using (text_hash)
    semi join song_texts using (song_id)
    group by text_hash
),

needs as materialized (
    select song_id, row_id, text_hash from lacking join holders using (text_hash)
    union all
    select song_id, null, text_hash from taken join songs using (song_id) where takes_text
)

select song_id, row_id, text_hash, lyrics
from song_texts
join needs using (song_id);

insert into song_texts
select row_id, lyrics from needed_texts where row_id is not null order by row_id;

insert into earlier_texts
select song_id, text_hash, lyrics
from needed_texts
where row_id is null
    and not exists (
        from earlier_texts as kept
        where kept.song_id = needed_texts.song_id and kept.text_hash is not distinct from needed_texts.text_hash
    );

drop table needed_texts
