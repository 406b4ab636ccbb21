-- The genres that a cell lists, as they are spelled there, without placeholders.
create or replace macro genres_in(cell) as
    -- NumPy prints a list without commas.
    if(cell like '[%', regexp_replace(cell, '[''"]\s+[''"]', ',', 'g'), cell)
        .replace('&amp;', '&')
        .regexp_replace('^c?\((.*)\)$', '\1')
        .regexp_split_to_array('[;,|；，、\n\x00]|\\?␀|\\\\')
        -- A slash parts Hip-Hop/Rap, but not two names that have one, nor N/A or an address.
        .list_transform(lambda part: if(
            regexp_matches(part, '(?i)^[^/]*(?:singer ?/ ?song|(?:^|[^\w/-])pop/rock)[^/]*$|^\W*\w?/|:|\w\.\w\w'),
            [part],
            string_split(regexp_replace(part, '(?i)(singer) ?/ ?(song)', '\1-\2'), '/')
        ))
        .flatten()
        .list_transform(lambda part: part.regexp_replace('[\s\pZ]+', ' ', 'g').trim(' []{}"''').ltrim('& '))
        .list_filter(lambda part: fold_genre(part) not in (
            '', 'na', 'nan', 'none', 'null', 'undefined', 'notavailable', 'unknown', 'unknowngenre', 'various'
        ))
