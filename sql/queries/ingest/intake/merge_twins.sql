-- The surviving song takes its twins' records, labels, interpretations and rulings. They then have no record, and go.
update records set song_id = survivor from twins where records.song_id = twins.song_id;
update corrections set song_id = survivor from twins where corrections.song_id = twins.song_id;
update supplied_labels set song_id = survivor from twins where supplied_labels.song_id = twins.song_id;
update supplied_interpretations set song_id = survivor from twins where supplied_interpretations.song_id = twins.song_id;

-- The loads that supplied a record that now goes still supply the song.
update supplies
set record_id = kept.record_id
from (from records semi join gone using (record_id)) as going
join (select song_id, min(record_id) as record_id from placed where song_id in (select survivor from twins) group by all) as kept
    using (song_id)
where supplies.record_id = going.record_id
