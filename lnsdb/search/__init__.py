"""Finding songs by name, by a phrase of their text, or by meaning."""

from lnsdb.search.search import search
