-- The one score that near-identical lyrics count with in a group: midway between their extremes.
-- Unlike a mean, it does not move when a version is loaded twice.
create or replace macro family_lns(lns) as (min(lns) + max(lns)) / 2
