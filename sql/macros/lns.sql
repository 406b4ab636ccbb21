-- The lexical novelty score, 0 to 100, of an IDF trimean at a calibrated length (section 4.3).
-- It is the number of the calibration's 10,000 steps that the trimean has reached, in hundredths.
-- The steps are filed in cells, so that a join finds the few that need comparing (lnsdb/novelty/curves.py).
create or replace macro lns(unique_words, idf_trimean) as (
    select (steps_below + len(list_filter(steps, lambda step: step <= millionths))) / 100
    from calibration_cells, (select round(idf_trimean * 1e6)::bigint as millionths)
    where cell = unique_words::bigint * 512 + least(floor(sqrt(greatest(millionths, 0)) / 4), 511)::bigint
        and millionths is not null
)
