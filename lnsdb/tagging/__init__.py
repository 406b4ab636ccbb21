"""What songs are about (Choi et al. 2016): labels, evaluation, training and tagging."""

from lnsdb.tagging.descriptions import read_descriptions
from lnsdb.tagging.evaluate import evaluate_subjects
from lnsdb.tagging.inputs import Attached
from lnsdb.tagging.load_interpretations import load_interpretations
from lnsdb.tagging.load_labels import load_subjects
from lnsdb.tagging.tag import tag_subjects
from lnsdb.tagging.tagger import Tagger
from lnsdb.tagging.train import train_subjects
