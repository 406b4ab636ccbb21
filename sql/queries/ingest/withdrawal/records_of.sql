select record_id
from records
semi join doomed using (song_id)
