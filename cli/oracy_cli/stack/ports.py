"""Ports on the loopback interface."""

import errno
import socket
from contextlib import ExitStack

from oracy_cli.stack.errors import StackError

LOOPBACK = "127.0.0.1"
DEFAULT_WEB_PORT = 8000


def free_ports(count: int) -> list[int]:
    with ExitStack() as held:
        sockets = [held.enter_context(socket.create_server((LOOPBACK, 0))) for _ in range(count)]
        return [each.getsockname()[1] for each in sockets]


def reserve(port: int) -> socket.socket:
    """Keeps others off the port, without listening on it, until the socket is closed."""
    reservation = socket.socket()
    # On, to ignore the closed connections of an earlier run; then off, so that nobody shares it.
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, True)
    try:
        reservation.bind((LOOPBACK, port))
    except OSError as error:
        reservation.close()
        fix = "Choose another port with `oracy up --port N` or `make up PORT=N`"
        if error.errno == errno.EADDRINUSE:
            raise StackError(
                f"Port {port} is already in use.", f"{fix}, or stop the program that has it."
            ) from error
        raise StackError(f"Port {port} cannot be used: {error.strerror}.", f"{fix}.") from error
    reservation.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, False)
    return reservation
