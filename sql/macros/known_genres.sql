-- A genre cell, or NULL if it holds only placeholders.
create or replace macro known_genres(cell) as if(genres_in(cell) <> [], cell, null)
