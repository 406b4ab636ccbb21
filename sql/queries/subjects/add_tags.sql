-- Store a batch of tags, but for songs that another process has tagged meanwhile.
insert into subject_tags
from tagged
anti join subject_tags using (song_id)
