-- The joins and partings of one kind of name, strongest first: the user's, and of those the latest.
select load_id, position, action, name, other, artist, by_user
from corrections
where kind = $kind and action in ('join', 'part')
order by by_user desc, load_id desc, position desc
