"""Songs and word frequencies into a database, and out again."""

from lnsdb.ingest.families import regroup_families
from lnsdb.ingest.ledger import next_load_id, record_load, source_of
from lnsdb.ingest.load_frequencies import load_frequencies
from lnsdb.ingest.load_lyrics import Loaded, load_lyrics
from lnsdb.ingest.lyric_writer import UNSPELLED, LyricWriter
from lnsdb.ingest.reclean import reclean
from lnsdb.ingest.remove import remove
from lnsdb.ingest.word_counts import MOST_WORDS
