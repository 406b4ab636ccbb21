-- One row per number that songs can be compared by, with the relation that holds it.
select measure, relation
from (values ('lns', 'scored_songs'), ('idf_trimean', 'song_scores'), ('unique_words', 'song_scores')) as own (measure, relation)
union all
select column_name, table_name
from duckdb_columns()
where table_name = 'song_measures' and numeric_precision is not null and not ends_with(column_name, '_id')
