-- A comparison's condition, and its matched effect. Earlier rows have NULL in all of these.

alter table comparisons add column where_condition varchar;
alter table comparisons add column match_columns varchar[];
alter table comparisons add column matched_effect_size double;
alter table comparisons add column matched_low double;
alter table comparisons add column matched_high double;
alter table comparisons add column matched_on varchar;
alter table comparisons add column matched_first_items bigint;
alter table comparisons add column matched_second_items bigint;
alter table comparisons add column first_artists bigint;
alter table comparisons add column second_artists bigint;
alter table comparisons add column first_mean double;
alter table comparisons add column second_mean double;
