-- A number as people type it, spelled so that it casts; NULL if it is none when `mark`, '.' or ',', is the decimal mark.
-- The other mark, a space or an apostrophe may part thousands. NumPy's 120. and inf, and Python's 1_000, are numbers too.
create or replace macro plain_number(cell, mark) as
case when regexp_full_match(
    trim(cell),
    '[-+−]?([1-9]\d{0,2}([' || translate(mark, '.,', ',.') || '\p{Zs}''’]\d{3})+([' || mark || ']\d+)?'
    || '|(\d*[' || mark || ']\d+|\d+(_\d+)*([' || mark || ']\d+|\.)?)([eE][-+]?\d{1,3})?|(?i:inf|infinity))'
) then translate(regexp_replace(lower(cell), '[^-−\da-z' || mark || ']', '', 'g'), '−,', '-.') end
