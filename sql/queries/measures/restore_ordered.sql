update measures_of_songs
set mtld = kept.mtld, mattr = kept.mattr, repeated_lines = kept.repeated_lines, compressibility = kept.compressibility
from kept_measures as kept
where measures_of_songs.song_id = kept.song_id
