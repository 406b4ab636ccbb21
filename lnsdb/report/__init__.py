"""One page of figures and tables on a database."""

from lnsdb.report.report import DEFAULT_TITLE, report
