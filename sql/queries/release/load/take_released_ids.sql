-- Give the lyrics the ids that they had in the release.
update lyric_bags set lyric_id = released_id from lyric_numbers where lyric_bags.lyric_id = lyric_numbers.lyric_id;
update lyric_sketches set lyric_id = released_id from lyric_numbers where lyric_sketches.lyric_id = lyric_numbers.lyric_id;
update lyric_statistics set lyric_id = released_id from lyric_numbers where lyric_statistics.lyric_id = lyric_numbers.lyric_id
