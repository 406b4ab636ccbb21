-- The level of a text whose distinct words have this mean level, from 1 for A1 to 6 for C2.
-- The steps give graded texts their publishers' shares of each level: benchmarks/audience.py prints them.
create or replace macro cefr_level(mean_level) as
    case
        when mean_level < 1.26 then 'A1'
        when mean_level < 1.48 then 'A2'
        when mean_level < 1.71 then 'B1'
        when mean_level < 1.94 then 'B2'
        when mean_level < 2.10 then 'C1'
        else 'C2'
    end
