insert into corrections
select $load_id, position, action, kind, spelling, other_spelling, artist, song_ids.song_id, true
from released
left join song_ids on released_id = released.song_id
where if(
    kind = 'song',
    action in ('exclude', 'restore', 'keep') and song_ids.song_id is not null,
    action = 'keep' or (action in ('join', 'part') and spelling is not null and other_spelling is not null)
)
