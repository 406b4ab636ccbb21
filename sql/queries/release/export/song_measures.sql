-- One row per measured song, with its lexical diversity, repetition and vocabulary load.
from song_measures
order by song_id
