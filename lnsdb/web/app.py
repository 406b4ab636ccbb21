"""The explorer's routes, and the one place where a view or a fault becomes a response."""

from collections.abc import Callable
from contextlib import nullcontext
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

from flask import Flask, Response, jsonify, render_template, request
from jinja2 import StrictUndefined
from werkzeug.exceptions import HTTPException

from lnsdb.database import Database
from lnsdb.errors import LnsdbError
from lnsdb.report import definition, style_sheet
from lnsdb.resources import DATA
from lnsdb.store import Busy
from lnsdb.web import asked, cells, guards
from lnsdb.web.choices import choices
from lnsdb.web.pages import artist, compare, home, lyric, picks, rankings, search, song, sql
from lnsdb.web.reader import Reader
from lnsdb.web.view import FIGURE_TYPES, View
from lnsdb.web.wording import worded

_SECONDS_TO_RETRY = "3"
_TROUBLES = {
    404: ("Nothing is here", "Check the address, or search for what you want."),
    405: ("That cannot be done here", "Use the links and forms of the pages."),
    413: ("That text is too long", "A lyric may have 1 MB. Go back, and paste one song at a time."),
    500: ("Something went wrong", "Nothing was changed. The details are in the window that started the explorer."),
}


@dataclass(frozen=True)
class _Page:
    """`heading` stands over its form when there is no view. Unless it `opens_the_file` itself, it sees one snapshot."""

    path: str
    view: Callable[..., View | Response]
    template: str
    heading: str
    methods: tuple[str, ...] = ("GET",)
    opens_the_file: bool = False
    has_files: bool = True


_PAGES = (
    _Page("/", home.home, "home.html", "Explore the songs"),
    _Page("/search", search.search, "search.html", "Search"),
    _Page("/song/<int:song_id>", song.song, "song.html", "No such song"),
    _Page("/artist", artist.artist, "artist.html", "No such artist"),
    _Page("/rankings", rankings.ranking, "rankings.html", "Rankings"),
    _Page("/rankings/<any(songs, artists, albums, genres, years):what>", rankings.ranking, "rankings.html", "Rankings"),
    _Page("/subjects", partial(rankings.ranking, what="subjects"), "rankings.html", "Subjects"),
    _Page("/compare", compare.compare, "compare.html", "Compare"),
    _Page("/lyric", lyric.lyric, "lyric.html", "Your own lyric", ("GET", "POST")),
    _Page("/sql", sql.sql, "sql.html", "SQL", opens_the_file=True),
    _Page("/worksheet", picks.worksheet, "picks.html", "No worksheet yet", has_files=False),
    _Page("/playlist", picks.playlist, "picks.html", "No playlist yet", has_files=False),
)


def create_app(database: Database) -> Flask:
    """The explorer as a WSGI application. It only reads."""
    reader = Reader(database.path)
    app = Flask(__name__, template_folder=DATA / "web", static_folder=None)
    app.config.update(MAX_CONTENT_LENGTH=guards.LARGEST_REQUEST, MAX_FORM_MEMORY_SIZE=guards.LARGEST_REQUEST)
    app.jinja_options = {"undefined": StrictUndefined, "trim_blocks": True, "lstrip_blocks": True}
    app.jinja_env.filters.update(cells.FILTERS, worded=partial(worded, database=reader.path))
    app.jinja_env.globals.update(cells.GLOBALS, link=asked.link, here=asked.here, choices=partial(choices, reader))
    app.jinja_env.globals.update(definition=definition, sql_help=partial(sql.help_for, reader))

    app.before_request(guards.refuse_strangers)
    app.after_request(guards.add_headers)
    app.register_error_handler(LnsdbError, partial(_unreadable, reader))
    app.register_error_handler(HTTPException, _refused)
    for page in _PAGES:
        answer = partial(_answer, reader, page)
        file = f"{'/index' if page.path == '/' else page.path}.<any(json, csv, {', '.join(FIGURE_TYPES)}):ending>"
        for path in (page.path, file) if page.has_files else (page.path,):
            app.add_url_rule(path, page.path, answer, methods=page.methods, strict_slashes=False)
    style = style_sheet() + (DATA / "web" / "explorer.css").read_text(encoding="utf-8")
    app.add_url_rule("/style.css", "style", lambda: Response(style, mimetype="text/css"))
    icon = (DATA / "web" / "icon.svg").read_bytes()
    app.add_url_rule("/icon.svg", "icon", lambda: Response(icon, mimetype=FIGURE_TYPES["svg"]))
    return app


def _answer(reader: Reader, page: _Page, ending: str | None = None, **arguments: Any) -> Response:
    with nullcontext() if page.opens_the_file else reader.reading():
        try:
            view = page.view(reader, **arguments)
        except LnsdbError as error:
            if isinstance(error, Busy):
                raise
            mistake = worded(error.message, reader.path)
            if ending:
                return _trouble(400, page.heading, mistake)
            return Response(render_template(page.template, view=View(page.heading), mistake=mistake), 400)
        if isinstance(view, Response):
            return view
        notes = [worded(note, reader.path) for note in view.notes]
        view = replace(view, reading=view.reading and worded(view.reading, reader.path), notes=notes)
        if ending == "json":
            return view.as_json()
        if ending == "csv":
            return view.as_csv(asked.text("table"))
        if ending:
            return view.as_figure(asked.text("figure"), ending)
        return Response(render_template(page.template, view=view, mistake=None, **view.shown))


def _unreadable(reader: Reader, error: LnsdbError) -> Response:
    if not isinstance(error, Busy):
        return _trouble(503, "The database cannot be read", worded(error.message, reader.path))
    is_repeatable = request.method == "GET"
    advice = "This page tries again by itself." if is_repeatable else "Go back, and try again in a moment."
    response = _trouble(503, "The database is busy", f"Another program is changing the songs. {advice}")
    response.headers["Retry-After"] = _SECONDS_TO_RETRY
    if is_repeatable:
        response.headers["Refresh"] = _SECONDS_TO_RETRY
    return response


def _refused(error: HTTPException) -> Response:
    status = error.code or 500
    title, advice = _TROUBLES.get(status, (error.name, str(error.description)))
    is_explained = error.description != type(error).description
    response = _trouble(status, title, str(error.description) if is_explained else advice)
    response.headers.extend((name, value) for name, value in error.get_headers() if name != "Content-Type")
    return response


def _trouble(status: int, title: str, advice: str) -> Response:
    if request.path.endswith(".json"):
        response = jsonify(title=title, error=advice)
        response.status_code = status
        return response
    return Response(render_template("trouble.html", heading=title, advice=advice, onward=None), status)
