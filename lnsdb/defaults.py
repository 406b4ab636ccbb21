"""The verbs' defaults. They stand apart so that a front can show them without importing the verbs."""

from typing import Final

DATABASE = "lyrics.duckdb"
SEED = 0
DRAWS = 1_000_000

TOP_ROWS = 20
SIMILAR_ROWS = 10
SEARCH_ROWS = 10
EXPLAINED_WORDS = 12
FEWEST_LYRICS = {"artists": 10, "albums": 5, "genres": 10, "years": 10, "subjects": 1}
COVERAGE = 95
WORKSHEETS = 10
GAPS = 10

MEASURE = "lns"
TESTS = 10_000
SIZE_WITHOUT_A_CHART = 100

MTLD_THRESHOLD = 0.72
MATTR_WINDOW = 50
HDD_DRAWS = 42
ARTIST_WORDS = 35_000

SUBJECT_METHOD: Final = "fast"
INTERPRETATIONS = 10
MIN_SONGS = 5
FOLDS = 10
REPEATS = 1
MOST_SUBJECTS = 3
MIN_SCORE = 0.55

PORT = 8765

RELEASE_FORMAT: Final = "parquet"
FIGURE_FORMAT = "png"
