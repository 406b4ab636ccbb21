-- One row per artist with several titles that are bare numbers. One or two, such as "1999", are likely to be real.
select artist, count(*) as songs, min(title) as example
from named_songs
where title similar to '[0-9]+' and not is_excluded
group by artist
having count(distinct title) >= 3
order by songs desc, artist
