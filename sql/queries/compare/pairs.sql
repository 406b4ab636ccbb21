-- One row per lyric that has both numbers, near-identical ones taken together. A lyric's year is its earliest.
select if($earliest, min(number), family_lns(number)) as number, family_lns(value) as value
from numbers
join song_values using (song_id)
where isfinite(number) and value is not null
group by family_id
order by all
