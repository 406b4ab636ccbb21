-- One row per song that the latest ruling on it excludes.
select song_id
from corrections
where action in ('exclude', 'restore')
group by song_id
having arg_max(action, (load_id, position)) = 'exclude'
