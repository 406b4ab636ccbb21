-- A LIKE pattern as a regular expression on genre_words. What stands between its % signs must be whole words,
-- or else '%r&b%' would find "urban".
create or replace macro genre_pattern(pattern) as
    string_split(pattern, '%')
        .list_transform(lambda piece: case
            when piece = '' then ''
            when fold_genre(piece) = '' then '$.'
            else if(piece like ' %', ' ', '\b')
                || list_aggregate(string_split(fold_genre(piece), ''), 'string_agg', ' ?')
                || if(piece like '% ', ' ', '\b')
        end)
        .list_aggregate('string_agg', '.*')
