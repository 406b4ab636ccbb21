-- Whether a cell lists a genre that fits a LIKE pattern, in any spelling. A pattern that is a list sees the whole cell.
create or replace macro has_genre_like(cell, pattern) as
    list_bool_or(list_transform(
        list_concat(genres_in(cell), if(regexp_matches(pattern, '[;,|/]') or genres_in(cell) = [], [cell], [])),
        lambda listed: listed ilike pattern or regexp_full_match(genre_words(listed), genre_pattern(pattern))
    ))
