-- One row per distinct lyric that passed the filters, with its lexical novelty score.
from lyric_scores
order by lyric_id
