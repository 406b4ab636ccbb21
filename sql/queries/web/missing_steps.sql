-- Whether any song is not measured, whether any that could be tagged is not, and whether tagging would run an encoder.
select
    exists (from scored_songs anti join (from song_measures where mean_zipf is not null) using (song_id)),
    exists (
        from stored_vectors
        anti join current_tags using (song_id)
        anti join excluded_songs using (song_id)
        where step > 0
    ),
    exists (from subject_model where recipe like '%"method": "best"%')
