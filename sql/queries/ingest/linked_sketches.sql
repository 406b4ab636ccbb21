-- One row per lyric that has a link, in an order that does not depend on the loads.
select lyric_id, word_bits
from lyric_sketches
where lyric_id in (select unnest([lyric_id, leader_id]) from lyric_links)
order by fingerprint
