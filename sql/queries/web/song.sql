-- One row: what is known of a song besides its score.
select
    level,
    explicit,
    (
        select list_transform(subjects, lambda subject, place: {'subject': subject, 'score': scores[place]})
        from current_tags
        where song_id = $song_id
    ) as subjects,
    (select measures from (select * exclude (song_id) from song_measures where song_id = $song_id) as measures) as measures
from (select 1)
left join (from song_audience where song_id = $song_id) on true
