-- Put matches among the tags that songs already have, the surest first.
update tags
set subjects = [tag[2] for tag in ranked], scores = [-tag[1] for tag in ranked]
from (
    select
        song_id,
        list_sort(list_zip([-score for score in held.scores || matches.scores], held.subjects || matches.subjects)) as ranked
    from matches
    join current_tags as held using (song_id)
    where len(matches.subjects) > 0
) as merged
where tags.song_id = merged.song_id
