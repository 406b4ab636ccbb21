"""Charts, tests of one group against another, trends and correlations."""

from lnsdb.compare.analysis import Analysis, analysing
from lnsdb.compare.compare import Comparison, compare, run_comparison
from lnsdb.compare.correlate import correlate
from lnsdb.compare.effects import pearson
from lnsdb.compare.finding import Finding
from lnsdb.compare.groups import THE_REST
from lnsdb.compare.load_chart import chart, load_chart
from lnsdb.compare.mann_whitney import critical_z
from lnsdb.compare.mann_whitney_udf import register_mann_whitney
from lnsdb.compare.trend import Trend, run_trend, split_by_genre, trend
from lnsdb.compare.words import MarkedWords, words
