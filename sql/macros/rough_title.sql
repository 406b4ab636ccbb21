-- A title's letters and digits, without any brackets or note, "the" and "and". Search picks the titles to look at by it.
create or replace macro rough_title(title) as
    regexp_replace(
        lower(strip_accents(title)), '\([^()]*\)| (?:\[|[-–—] |f(?:ea)?t\b).*|\b(?:the|and)\b|[^\pL\pM\pN]', '', 'g'
    )
