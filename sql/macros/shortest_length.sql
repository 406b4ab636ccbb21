-- The fewest unique words that a lyric needs for a score (section 3.3).
create or replace macro shortest_length() as 12
