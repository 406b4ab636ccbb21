"""What is handed to others: the page of findings, figures, worksheets and playlists."""

from lnsdb.report.assets import script, style_sheet
from lnsdb.report.figures import plot_of, with_figure
from lnsdb.report.masking import masked
from lnsdb.report.parts import Column, Facts, Plot, Section, Table
from lnsdb.report.playlist import Playlist, playlist
from lnsdb.report.report import DEFAULT_TITLE, findings, report
from lnsdb.report.terms import definition, heading
from lnsdb.report.worksheet import Worksheets, worksheet
