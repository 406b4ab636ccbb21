-- The texts are set aside, to be cleaned and stored again. A version's text is an earlier one, or still the song's own.
create temp table restored_texts as
select
    wanted.song_id, title, prose, wanted.text_hash,
    if(earlier_texts.song_id is null, song_texts.lyrics, earlier_texts.lyrics) as lyrics
from (from restored where has_text) as wanted
left join song_texts on song_texts.song_id = wanted.song_id
left join earlier_texts
    on earlier_texts.song_id = wanted.song_id and earlier_texts.text_hash is not distinct from wanted.text_hash
order by wanted.song_id;

delete from song_texts where song_id in (select song_id from restored);
delete from songs where song_id in (select song_id from restored);

insert into songs by name
select * exclude (since_load, until_load, fingerprint, has_text), since_load as load_id
from restored
order by song_id;

delete from earlier_versions
using restored
where earlier_versions.song_id = restored.song_id and earlier_versions.since_load >= restored.since_load
