"""Listening on this computer's own address."""

import errno
import logging
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

import waitress

from lnsdb.database import Database
from lnsdb.errors import LnsdbError
from lnsdb.messages import Parameter
from lnsdb.web.app import create_app
from lnsdb.web.guards import LARGEST_REQUEST

_LOOPBACK = "127.0.0.1"
_THREADS = 8
# Waitress drops a larger request unread. Up to this size, its sender still gets a page that says what to do.
_LARGEST_READ = 4 * LARGEST_REQUEST


@contextmanager
def reserved_port(port: int) -> Iterator[socket.socket]:
    """Bound but not yet listening, so that a port in use is known before any long work."""
    if not 0 <= port < 2**16:
        raise LnsdbError(Parameter("port", port), ": give a number from 0 to 65535.")
    with socket.socket() as address:
        if sys.platform != "win32":  # There this would share a port that is in use.
            address.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        with _faults_explained(port):
            address.bind((_LOOPBACK, port))
        yield address


def serve(database: Database, address: socket.socket, ready: Callable[[str], object]) -> None:
    """Answer requests until Ctrl-C."""
    port = address.getsockname()[1]
    # It would warn of each request that waits for a thread, and of those that Ctrl-C cuts short.
    logging.getLogger("waitress").setLevel(logging.ERROR)
    with _faults_explained(port):
        server = waitress.create_server(
            create_app(database),
            sockets=[address],
            threads=_THREADS,
            ident="lnsdb",
            max_request_body_size=_LARGEST_READ,
            # Past these sizes, a pasted text and its page would go through temporary files.
            inbuf_overflow=_LARGEST_READ,
            outbuf_overflow=_LARGEST_READ,
        )
    try:
        with suppress(KeyboardInterrupt):
            ready(f"http://{_LOOPBACK}:{port}/")
            server.run()
    finally:
        server.close()


@contextmanager
def _faults_explained(port: int) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        why = "is in use, perhaps by another explorer" if error.errno == errno.EADDRINUSE else "is not allowed"
        raise LnsdbError(
            f"Port {port} {why}. Name another, or any free one with ", Parameter("port", 0), "."
        ) from error
