-- The first song with too many words.
select source, position, words
from counted_songs
join (select song, sum(count) as words from counted_entries group by song) using (song)
where words > $most_words
order by song
limit 1
