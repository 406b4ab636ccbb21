-- What a cell says of its column's decimal mark: 'point' (0.5), 'comma' (0,5), 'maybe point' (1.234),
-- 'maybe comma' (1,234) or 'plain' (12).
-- It is 'text' if the cell is no number, and NULL for a gap as R, Excel, pandas and databases write one.
create or replace macro number_style(cell) as
case
    when cell is null or regexp_full_match(trim(cell), '(?i)|#?n/?a|<na>|nan|null|none|\\n') then null
    when plain_number(cell, '.') is null then case when plain_number(cell, ',') is null then 'text' else 'comma' end
    when plain_number(cell, ',') is null then 'point'
    when regexp_matches(cell, '\.\d') then 'maybe point'
    when contains(cell, ',') then 'maybe comma'
    else 'plain'
end
