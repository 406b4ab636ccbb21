-- The cells that a load's row lacked and took from another collection, so that they can go with that one. They are
-- named by role, as 'text' and 'bag' for the lyric, and as 'extra.NAME' for the user's own.
alter table supplies add column borrowed varchar[];
