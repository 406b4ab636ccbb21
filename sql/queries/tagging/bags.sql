-- One row per wanted song, in the order wanted, with its title and its bag of words.
select title, coalesce(word_ids, []) as word_ids, coalesce(counts, []) as counts
from wanted
left join songs using (song_id)
left join lyric_bags using (lyric_id)
order by wanted.place
