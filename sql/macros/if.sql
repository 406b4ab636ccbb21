-- DuckDB 2 stores if() in a view as a call of this name, which DuckDB 1.4 knows only as syntax.
create or replace macro "if"(condition, when_true, when_false) as
    case when condition then when_true else when_false end
