-- One row: the largest artists and genres, every subject and decade, and whether any song has an audio file.
select
    (select list(artist order by songs desc, artist)[:$most]
        from (select artist, count(*) as songs from named_songs where artist is not null group by artist)),
    (select list(genre order by songs desc, genre)[:$most]
        from (select genre, count(*) as songs from song_genres group by genre)),
    (select list(distinct subject order by subject) from song_subjects),
    (select list(decade || 's' order by decade)
        from (select distinct year // 10 * 10 as decade from songs where year is not null)),
    exists (from song_paths where audio_path is not null)
