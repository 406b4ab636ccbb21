-- One row: the cleaning and the frequencies that measures rest on. A change in either outdates them.
select
    (select coalesce(max(load_id), 0) from loads where kind = 'reclean') as last_reclean,
    concat(frequencies_sha256, ' ', (select sum(word_count) from frequencies)) as frequencies_version
from frequency_table
