"""The lexical novelty score of Ellis et al. (2015): bags of words, the Monte Carlo, calibrations and scores."""

from lnsdb.novelty.calibrate import calibrate, use_calibration
from lnsdb.novelty.clean import clean, clean_songs, require_current_rules
from lnsdb.novelty.curves import PERCENTILES
from lnsdb.novelty.families import families
from lnsdb.novelty.limits import LONGEST, SHORTEST
from lnsdb.novelty.lookups import activate_calibration, look_up_scores, replace_frequencies, usable_calibrations
from lnsdb.novelty.monte_carlo_udf import register_monte_carlo
from lnsdb.novelty.near_duplicates import BANDS, WORD_BITS
from lnsdb.novelty.preparing import Prepared, WordCounter, number_lyrics, over_lyrics, prepare_bags, with_prose
from lnsdb.novelty.quartiles import QUARTILES, quartile_ranks
from lnsdb.novelty.reference import install_calibration, install_frequencies, install_reference
from lnsdb.novelty.score import SCORE, Score, Scorer, score, score_songs, scorer_for
from lnsdb.novelty.vocabulary import Frequencies, Vocabulary, WordFacts, bag_statistics, statistics_table
from lnsdb.text import Bags
