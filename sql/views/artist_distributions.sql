-- One row per artist, as in artist_catalogues, with the scores of their lyrics in order.
select artist, count(*) as lyrics, trimean(lns) as lns, list_sort(list(lns)) as scores
from exclusive_lyrics
group by artist
