"""A read-only query, with the schema and the cookbook at hand."""

import re
from itertools import groupby
from operator import itemgetter
from typing import Any

from flask import Response, abort, request

from lnsdb.errors import LnsdbError
from lnsdb.resources import SQL_MANUAL
from lnsdb.web import asked, limited_query
from lnsdb.web.reader import Reader, remembered
from lnsdb.web.view import View

_FILE_TYPES = {"csv": "text/csv", "json": "application/json"}
# A field of this name and more gives a $parameter its value.
_PARAMETER = "p."


def sql(reader: Reader) -> View | Response:
    query, file_format = asked.text("q"), asked.file_format()
    if file_format and file_format not in _FILE_TYPES:
        abort(404, "A query has no figure.")
    if not query and not file_format:
        return View("SQL")
    fields = ((name, given) for name, given in request.args.items() if name.startswith(_PARAMETER) and given)
    values = {name.removeprefix(_PARAMETER): given for name, given in fields}
    answer = limited_query.run_limited(reader.path, query or "", values, file_format)
    if not file_format:
        return View("SQL", shown={"answer": answer})
    if answer.file is None:
        raise LnsdbError(f"Give each parameter a value, as in {_PARAMETER}{answer.parameters[0]}=VALUE.")
    return Response(answer.file, mimetype=_FILE_TYPES[file_format])


@remembered
def help_for(reader: Reader) -> dict[str, Any]:
    """The public relations with their columns, the cookbook's queries by title, and the limits."""
    columns = {
        name: list(own) for name, own in groupby(reader.info("columns")["columns"].dicts(), itemgetter("relation"))
    }
    relations = [
        each | {"columns": columns.get(each["name"], [])} for each in reader.info("relations")["relations"].dicts()
    ]
    cookbook = SQL_MANUAL.read_text(encoding="utf-8").partition("\n## Cookbook")[2]
    examples = dict(re.findall(r"^### ([^\n]+).*?```sql\n(.*?)\n```", cookbook, re.MULTILINE | re.DOTALL))
    limits = {
        "seconds": limited_query.SECONDS,
        "page": limited_query.ROWS_ON_A_PAGE,
        "file": limited_query.ROWS_IN_A_FILE,
    }
    return {"relations": relations, "examples": examples, "limits": limits}
