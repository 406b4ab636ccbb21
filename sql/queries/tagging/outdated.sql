-- One row: whether a model, or any evaluation, is stored but no longer holds.
select
    (select count(*) from subject_model) > (select count(*) from current_model)
    or (select count(*) from evaluations) > (select count(*) from subject_evaluations)
