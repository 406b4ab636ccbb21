-- What a comparison's result rests on, so that the view current_comparisons can leave out outdated ones.

alter table comparisons add column basis varchar;
