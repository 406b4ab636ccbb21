delete from words
where word_id not in (select unnest(word_ids) from lyric_bags)
