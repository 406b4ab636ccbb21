-- DuckDB is several times quicker at listing the distinct words than at looking among all their uses.
delete from words
where word_id not in (select distinct word_id from (select unnest(word_ids) as word_id from lyric_bags))
