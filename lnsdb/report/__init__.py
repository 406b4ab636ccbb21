"""One page of findings on a database, and a verb's result as a figure."""

from lnsdb.report.assets import script, style_sheet
from lnsdb.report.figures import plot_of, with_figure
from lnsdb.report.parts import Column, Facts, Plot, Section, Table
from lnsdb.report.report import DEFAULT_TITLE, findings, report
