select unnest(bands) as band
from lyric_sketches
where lyric_id >= $first_lyric_id
