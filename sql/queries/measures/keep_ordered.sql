-- A release can bring measures of word order without the texts. Those cannot be worked out again,
-- so they are kept for as long as their song and their own settings hold.
select song_id, if($same_mtld, mtld, null) as mtld, if($same_mattr, mattr, null) as mattr, repeated_lines, compressibility
from measures_of_songs
semi join song_measure_inputs using (song_id, inputs_hash)
anti join song_texts using (song_id)
where compressibility is not null
