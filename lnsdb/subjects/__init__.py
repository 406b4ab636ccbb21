"""What songs are about (Choi et al. 2016): labels, evaluation, training and tagging."""

from lnsdb.subjects.descriptions import read_descriptions
from lnsdb.subjects.evaluate import evaluate_subjects
from lnsdb.subjects.inputs import Attached
from lnsdb.subjects.load_interpretations import load_interpretations
from lnsdb.subjects.load_labels import load_subjects
from lnsdb.subjects.tag import tag_subjects
from lnsdb.subjects.train import train_subjects
