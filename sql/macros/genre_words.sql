-- A genre's words, without case, accents or punctuation. "And" goes in all its spellings, since slugs leave it out.
create or replace macro genre_words(genre) as
    lower(strip_accents(genre))
        .regexp_replace('[^\pL\pM\pN]+', ' ', 'g')
        .regexp_replace('\b(r|d|rock|drum|rhythm)(?:and|n)(b|roll|bass|blues)\b', '\1 \2', 'g')
        .regexp_replace(' (?:and|n) ', ' ', 'g')
        .trim()
