-- One row per lyric, near-identical ones taken together, that only one artist recorded (section 5).
select family_id, min(artist) as artist, family_lns(lns) as lns
from scored_songs
where artist is not null
group by family_id
having min(artist) = max(artist)
