-- The keys of `extra` whose numbers had decimal commas in the song's file, sorted; NULL if none did.
-- It is settled when the file is read, so that no other file changes what a song's numbers are.
alter table songs add column decimal_commas varchar[];
alter table earlier_versions add column decimal_commas varchar[];
