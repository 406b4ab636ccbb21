"""Names: folding their spellings, finding what a typed one means, and keeping private ones in."""

from lnsdb.catalogue.advice import did_you_mean, require_scores, require_songs, why_no_scores
from lnsdb.catalogue.charts import (
    Chart,
    all_charts,
    credited_names,
    entries_of,
    find_chart,
    match_entries,
    no_such_chart,
    refresh_charts,
    store_matches,
)
from lnsdb.catalogue.check import check
from lnsdb.catalogue.find import (
    Song,
    SongNames,
    all_subjects,
    find_artist,
    find_genres,
    find_song,
    find_subjects,
    shown_name,
)
from lnsdb.catalogue.keys import artist_key, may_have_title_key, name_key, name_words, title_key
from lnsdb.catalogue.links import NAME_KINDS, rulings
from lnsdb.catalogue.matching import match_songs
from lnsdb.catalogue.names import hold_names, refresh_catalogue, refresh_names
from lnsdb.catalogue.privacy import PrivacyFilter, is_private, is_public_term, listed_words, private_genres, public_rows
from lnsdb.catalogue.spellings import artist_keys
from lnsdb.catalogue.user_columns import refresh_user_columns
