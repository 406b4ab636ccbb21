-- One row per lyric that no song has any more.
select lyric_id, bands
from lyric_sketches
anti join songs using (lyric_id)
