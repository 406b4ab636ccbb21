-- The highest or lowest rows of one of the group views.
select *
from query_table($view)
where lyrics >= $min_lyrics
order by if($lowest, lns, -lns), columns(* exclude (lyrics, lns))
limit $limit
