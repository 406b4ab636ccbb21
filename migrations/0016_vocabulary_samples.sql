-- An artist's vocabulary comes from samples of their songs, and has an interval.
-- Rows counted from their first words stay until `measure` runs, but their checksums no longer hold.
alter table measures_of_artists alter column song_id drop not null;
alter table measures_of_artists add column low_vocabulary integer;
alter table measures_of_artists add column high_vocabulary integer;
