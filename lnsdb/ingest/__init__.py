"""Songs and word frequencies into a database, and out again."""

from lnsdb.ingest.collections import Collections
from lnsdb.ingest.families import regroup_families
from lnsdb.ingest.incoming import text_hashes
from lnsdb.ingest.intake import Intake
from lnsdb.ingest.ledger import next_load_id, record_load, source_of
from lnsdb.ingest.load_corrections import load_corrections
from lnsdb.ingest.load_frequencies import load_frequencies
from lnsdb.ingest.load_lyrics import load_lyrics, sync
from lnsdb.ingest.lyric_writer import UNSPELLED, LyricWriter
from lnsdb.ingest.reclean import reclean
from lnsdb.ingest.remove import remove
from lnsdb.ingest.results import Loaded
from lnsdb.ingest.sealed_bags import sealed_bags
from lnsdb.ingest.word_counts import MOST_WORDS
