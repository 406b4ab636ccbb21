"""Questions about scores: rankings, neighbours, explanations, and what a database holds."""

from lnsdb.ask.artist_explanation import ArtistExplanation, ArtistSong, CareerYear, SignatureWord
from lnsdb.ask.by_meaning import matched_words, nearest_songs
from lnsdb.ask.explain import explain
from lnsdb.ask.filters import NO_SONGS, SongFilters, left_out_notes, select_songs
from lnsdb.ask.hits import best_works, hits
from lnsdb.ask.info import info
from lnsdb.ask.similar import similar
from lnsdb.ask.song_explanation import Explanation, Token, Word
from lnsdb.ask.top import Ranking, top
