-- What a trained model learned from the unlabelled songs, and how many songs use a top term.

alter table subject_model add column catalogue struct(weights double[][], bias double[], share_ratios double[]);
alter table evaluated_terms add column songs integer;
