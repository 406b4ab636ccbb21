-- One row per length, from the Monte Carlo UDF (Ellis et al. 2015, section 4.2).
insert into calibration_curves
with simulated as materialized (
    select
        monte_carlo(
            word_ids,
            counts,
            (select list(document_count order by word_id) from word_document_counts),
            (select documents from frequency_table),
            $draws,
            $seed
        ) as curves
    from all_bags
)

select $calibration_id, curve.unique_words, curve.millionths
from (select unnest(curves) as curve from simulated)
