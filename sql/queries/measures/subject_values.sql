-- One row per scored song: 1 if it is tagged with the subject, 0 if it is not, and null if it was never tagged.
select song_id, family_id, list_contains(subjects, $subject)::double as value
from scored_songs
left join current_tags using (song_id)
