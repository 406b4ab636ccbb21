-- The genres that a cell lists, as they are spelled there, without placeholders.
create or replace macro genres_in(cell) as
    replace(cell, '&amp;', '&')
        .regexp_replace('^c?\((.*)\)$', '\1')
        .regexp_split_to_array('[;,|；，、\x00]|\\?␀|\\\\')
        -- A slash parts Hip-Hop/Rap, but not two names that have one, nor N/A or an address.
        .list_transform(lambda part: if(
            regexp_matches(part, '(?i)singer ?/ ?song|pop/rock|^\W*\w?/|[.:]'), [part], string_split(part, '/')
        ))
        .flatten()
        .list_transform(lambda part: part.regexp_replace('[\s\pZ]+', ' ', 'g').trim(' []{}"''').ltrim('& '))
        .list_filter(lambda part: fold_genre(part) not in (
            '', 'na', 'nan', 'none', 'null', 'undefined', 'notavailable', 'unknown', 'unknowngenre', 'various'
        ))
