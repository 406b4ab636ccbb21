-- The key under which the spellings of one genre meet, as in song_genres.genre_key.
create or replace macro fold_genre(genre) as replace(genre_words(genre), ' ', '')
