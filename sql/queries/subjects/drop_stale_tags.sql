-- Drop the tags that today's model and texts would not give. Songs from a release have no text, and keep theirs.
delete from subject_tags
where song_id in (select song_id from song_texts)
    and song_id not in (select song_id from subject_tags semi join taggable using (song_id, inputs_hash))
