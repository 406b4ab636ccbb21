-- Whole songs give their bags, and each artist's last song gives `last_words`.
-- If that song has no text, nobody knows which of its words come first, and the artist gets no figure.
insert into measures_of_artists
with used as (
    select last_song_id as song_id, unnest(word_ids) as word_id
    from lyric_bags
    join pending_openings using (lyric_id)
    where not is_last
    union all
    select song_id, word_id
    from last_words
    join words using (word)
),

vocabularies as (
    select song_id, count(distinct word_id) as vocabulary
    from used
    group by song_id
)

select artist_key, song_id, vocabulary, inputs_hash
from artist_measure_inputs
join vocabularies using (song_id)
semi join last_words using (song_id)
