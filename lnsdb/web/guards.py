"""What keeps other sites, and the songs' own text, from acting through a visitor's browser."""

import re

from flask import Response, abort, render_template, request

from lnsdb.files import MAX_LYRIC_BYTES

# JSON may spell a byte in six.
LARGEST_REQUEST = 7 * MAX_LYRIC_BYTES
NO_FRAMES = "frame-ancestors 'none'"
_POLICY = f"default-src 'none'; style-src 'self'; img-src 'self'; form-action 'self'; base-uri 'none'; {NO_FRAMES}"

# Any port, since a tunnel may change it.
_OWN_HOST = r"(?i)(?:localhost|127\.0\.0\.1|\[::1\])(?::\d{1,5})?"
_HEADERS = {
    "Content-Security-Policy": _POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cache-Control": "no-cache",
}


def refuse_strangers() -> Response | None:
    """Another site's link gets a page from which the visitor can go on, and so runs nothing unasked."""
    if not re.fullmatch(_OWN_HOST, request.headers.get("Host", "")):
        abort(403, "The explorer answers only as localhost or 127.0.0.1.")
    if not _is_from_another_site():
        return None
    if request.method != "GET" or request.headers.get("Sec-Fetch-Dest", "document") != "document":
        abort(403, "The explorer runs nothing for other sites.")
    if request.path == "/":
        return None
    page = render_template(
        "trouble.html",
        heading="Another site sent you here",
        advice="The explorer runs nothing for other sites. Go on only if you meant to open this.",
        onward=request.url,
    )
    return Response(page, 403)


def add_headers(response: Response) -> Response:
    for name, value in _HEADERS.items():
        response.headers.setdefault(name, value)
    return response


def _is_from_another_site() -> bool:
    """Programs send none of these headers, and old browsers only the last two. Another port is another site."""
    if site := request.headers.get("Sec-Fetch-Site"):
        if site not in ("same-origin", "none"):
            return True
    elif request.referrer and not request.referrer.startswith(request.host_url):
        return True
    return request.origin is not None and f"{request.origin}/" != request.host_url
