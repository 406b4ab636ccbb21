"""Files and data frames to Arrow batches, and back. No database."""

from lnsdb.files.readers.analysed import FIGURES, SEALED_BAG
from lnsdb.files.readers.conditions import on_listed_genres
from lnsdb.files.readers.decoding import decode
from lnsdb.files.readers.formats import faults_named, is_path, name_of
from lnsdb.files.readers.frames import is_pandas, own_ids, replayable, typed_table
from lnsdb.files.readers.headers import ARTIST_HEADERS, ID_HEADERS, TITLE_HEADERS, Request
from lnsdb.files.readers.inputs import checksum
from lnsdb.files.readers.kinds import NotSongs, kind_by_content, split_name
from lnsdb.files.readers.limits import MAX_LYRIC_BYTES
from lnsdb.files.readers.lists import as_sources, column_of
from lnsdb.files.readers.numbers import NumberStyle, numbers
from lnsdb.files.readers.single_rows import lyrics_and_titles
from lnsdb.files.readers.songs import NAME_COLUMNS, ReadOptions, SongReader, SourceFile
from lnsdb.files.readers.sources import Sources, open_songs, reading_notes
from lnsdb.files.readers.tables import read_table
from lnsdb.files.readers.years import year_of
from lnsdb.files.writers.cells import is_number, text_cells, without_formula_guard
from lnsdb.files.writers.sample import write_sample
from lnsdb.files.writers.staging import is_taken, staged
from lnsdb.files.writers.tables import FILE_FORMATS, csv_chunks, json_chunks, write_table
from lnsdb.files.writers.targets import output_file, require_writable, write_text
