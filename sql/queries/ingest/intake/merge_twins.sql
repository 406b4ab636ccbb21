-- The surviving song takes its twins' records, labels, interpretations and rulings. They then have no record, and go.
update records set song_id = survivor from twins where records.song_id = twins.song_id;
update corrections set song_id = survivor from twins where corrections.song_id = twins.song_id;
update supplied_labels set song_id = survivor from twins where supplied_labels.song_id = twins.song_id;
update supplied_interpretations set song_id = survivor from twins where supplied_interpretations.song_id = twins.song_id
