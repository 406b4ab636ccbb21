"""The explorer: a front beside the command line. It parses a request, calls verbs, and shows what they return."""

from lnsdb.web.app import create_app
from lnsdb.web.prepare import database_for, prepare
from lnsdb.web.server import reserved_port, serve
