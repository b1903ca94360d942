"""`oracy up`: the whole of Oracy on this machine, until it is told to stop."""

import contextlib
import os
import signal
import socket
from collections.abc import Iterator

import click

from oracy_cli.stack import application, ports, probes, torchserve
from oracy_cli.stack.errors import StackError
from oracy_cli.stack.fetching import fetch_missing, needed_downloads
from oracy_cli.stack.home import Home, Running
from oracy_cli.stack.infrastructure import start_infrastructure
from oracy_cli.stack.programs import check_platform
from oracy_cli.stack.provision import Welcome, provision
from oracy_cli.stack.settings import given_settings
from oracy_cli.stack.supervisor import Supervisor
from oracy_inference.locations import home_folder


@click.command()
@click.option("--demo", is_flag=True, help="Add a sample school, and print its sign-ins.")
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    default=ports.DEFAULT_WEB_PORT,
    show_default=True,
    metavar="N",
    help="The port of the web app.",
)
def up(demo: bool, port: int) -> None:
    """Start Oracy and everything it needs, on this machine.

    State is kept in ORACY_HOME, and programs and models in ORACY_CACHE. Ctrl-C stops everything.
    """
    check_platform()
    given = given_settings()
    home = Home(home_folder())
    try:
        with (
            home.claimed(),
            Supervisor(home, _say) as supervisor,  # first: a killed run may still hold the port
            ports.reserve(port) as reservation,
            _until_stopped(),
        ):
            _start(supervisor, home, given, reservation, demo)
            while True:
                supervisor.tend()
    except OSError as error:
        raise StackError(
            f"Oracy cannot use its folders: {error}",
            "Set ORACY_HOME and ORACY_CACHE to folders that you can write to. "
            "`oracy doctor` checks them, and the space left.",
        ) from error
    _say("Oracy has stopped.")


def _say(text: str) -> None:
    with contextlib.suppress(OSError):  # a closed terminal or pipe must not stop the school
        click.echo(text)


@contextlib.contextmanager
def _until_stopped() -> Iterator[None]:
    numbers = [signal.SIGINT, signal.SIGTERM]
    if signal.getsignal(signal.SIGHUP) != signal.SIG_IGN:  # as it is under nohup
        numbers.append(signal.SIGHUP)
    for number in numbers:
        signal.signal(number, signal.default_int_handler)
    try:
        yield
    except KeyboardInterrupt:
        _say("\nStopping Oracy.")
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_IGN)


def _start(
    supervisor: Supervisor,
    home: Home,
    given: dict[str, str],
    reservation: socket.socket,
    demo: bool,
) -> None:
    port = reservation.getsockname()[1]
    secrets = home.ensure_secrets()
    settings = {
        "ORACY_SECRET_KEY": secrets.secret_key,
        "ORACY_PUBLIC_URL": f"http://{ports.LOOPBACK}:{port}",
    } | given
    home.announce(Running(os.getpid(), port, settings, list(given)))
    _say(f"Starting Oracy from {home.path}")
    _check_external_services(given)
    fetch_missing(supervisor, needed_downloads(given, demo), _say)

    services = []
    if "ORACY_INFERENCE_URL" not in given:
        _say("  Loading the models")  # the slowest to be ready, so the first to start
        inference, inference_settings = torchserve.service(home)
        settings |= inference_settings
        supervisor.start(inference)
        services.append(inference)
    _say("  Starting the database, the broker and the object store")
    settings |= start_infrastructure(supervisor, home, secrets, given)
    _say("  Updating the database" + (" and the sample school" if demo else ""))
    welcome = provision(supervisor, home, settings, secrets.demo_passwords if demo else None)

    _say("  Starting the web app and the workers")
    application.clear_leftovers(home)
    reservation.close()
    for service in application.services(home, settings, port):
        supervisor.start(service)
        services.append(service)
    for service in services:
        supervisor.wait_until_ready(service)

    running = Running(os.getpid(), port, settings, list(given), is_ready=True)
    home.announce(running)
    _say(_greeting(running.address, welcome, home))


def _check_external_services(given: dict[str, str]) -> None:
    for external in probes.of_settings(given):
        try:
            external.probe()
        except Exception as error:
            raise StackError(
                f"{external.title} that {external.setting} names is not working: {error}",
                "Check the setting and its server, or unset it to use the embedded one.",
            ) from error


def _greeting(address: str, welcome: Welcome, home: Home) -> str:
    lines = ["", f"Oracy is ready at {click.style(address, bold=True)}", ""]
    if welcome.sign_ins:
        width = max(len(each.name) for each in welcome.sign_ins)
        lines.append("Sign in to the sample school:")
        lines += [
            f"  {each.role:<8} username: {each.name:<{width}}  password: {each.password}"
            for each in welcome.sign_ins
        ]
        lines.append("")
    if welcome.setup_link:
        lines.append("Create your school and its admin with this link. It works once.")
        lines += [f"  {welcome.setup_link}", ""]
    lines.append(f"Logs are in {home.folder('logs')}. Press Ctrl-C to stop.")
    return "\n".join(lines)
