-- Whether any song stays that one of these records was of.
select exists (from records semi join withdrawn using (record_id) anti join doomed using (song_id))
