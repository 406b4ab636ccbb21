"""Publishing a database without its lyrics, and loading such a release back."""

from lnsdb.release.export import export
from lnsdb.release.load_release import load_release
