-- One row per length, from the Monte Carlo UDF (Ellis et al. 2015, section 4.2).
insert into calibration_curves
with simulated as materialized (
    select
        monte_carlo(
            list(word_ids),
            list(counts),
            (select list(document_count order by word_id) from word_document_counts),
            (select documents from frequency_table),
            $draws,
            $seed
        ) as curves
    from lyric_bags
    semi join calibration_corpus using (lyric_id)
)

select $calibration_id, curve.unique_words, curve.millionths
from (select unnest(curves) as curve from simulated)
