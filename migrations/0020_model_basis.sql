-- What a trained model needs to learn from the unlabelled songs again, once they have changed.

alter table subject_model add column basis json;
