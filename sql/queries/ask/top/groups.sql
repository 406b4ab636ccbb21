-- The highest or lowest genres or years.
select *
from query_table($view)
where lyrics >= $min_lyrics and lns between $min_lns and $max_lns
order by if($lowest, lns, -lns), columns(* exclude (lyrics, lns))
limit $limit
