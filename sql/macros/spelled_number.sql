-- plain_number where rows differ in their mark. Each branch has a constant one, so its pattern is compiled once.
create or replace macro spelled_number(cell, has_decimal_comma) as
case when has_decimal_comma then plain_number(cell, ',') else plain_number(cell, '.') end
