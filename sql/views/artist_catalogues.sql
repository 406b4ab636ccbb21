-- One row per artist, however few their lyrics, with the trimean of their lyrics' scores.
select artist, count(*) as lyrics, trimean(lns) as lns
from exclusive_lyrics
group by artist
