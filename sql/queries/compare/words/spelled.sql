-- One row per word that marks the first group, strongest first. A release may have withheld a word's spelling.
select
    row_number() over (order by round(z, 9) desc, word) as rank,
    word,
    z,
    first_songs,
    first_songs / $first as first_share,
    second_songs,
    second_songs / $second as second_share
from marks
join words using (word_id)
where not starts_with(word, $unspelled) and not list_contains($own_name::varchar[], word)
order by rank
