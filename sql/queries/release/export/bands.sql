-- One of several equal parts of the released lyrics' bands, for link_lyrics.sql.
select band
from (select unnest(bands) as band from lyric_sketches)
where band % $parts = $part
