select song_id
from songs
anti join (from records anti join withdrawn using (record_id)) using (song_id)
