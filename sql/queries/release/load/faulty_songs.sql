-- The first song of a release that has no usable id of its own, or a lyric that the bags lack.
select coalesce(song_id, 0)
from released_song_scores
left join lyric_numbers on released_id = released_song_scores.lyric_id
group by song_id
having count(*) > 1
    or coalesce(song_id, 0) not between 1 and $largest_id
    or count(released_song_scores.lyric_id) > count(released_id)
order by song_id
limit 1
