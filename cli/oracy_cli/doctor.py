"""`oracy doctor`: what is wrong, and how to fix it."""

import textwrap

import click

from oracy_cli.checks.finding import Finding, Level
from oracy_cli.checks.machine import machine_findings
from oracy_cli.checks.services import service_findings
from oracy_cli.stack.home import Home
from oracy_cli.stack.ports import DEFAULT_WEB_PORT
from oracy_inference.locations import home_folder

_COLOURS = {Level.OK: "green", Level.NOTE: "yellow", Level.PROBLEM: "red"}


@click.command()
@click.option(
    "--port",
    type=click.IntRange(1, 65535),
    default=DEFAULT_WEB_PORT,
    show_default=True,
    metavar="N",
    help="The port that `oracy up` will be given.",
)
def doctor(port: int) -> None:
    """Say what is wrong, and how to fix it.

    Checks this machine and, if Oracy is running, each service. Changes nothing. The exit status
    is 1 if there is a problem.
    """
    home = Home(home_folder())
    problems = 0
    for findings in (machine_findings(home), service_findings(home, port)):
        for finding in findings:
            _show(finding)
            problems += finding.level is Level.PROBLEM
    if problems:
        click.echo(f"\n{problems} {'problem' if problems == 1 else 'problems'} found.")
        raise SystemExit(1)
    click.echo("\nNo problems found.")


def _show(finding: Finding) -> None:
    level = click.style(f"{finding.level.value:<8}", fg=_COLOURS[finding.level])
    click.echo(f"{level} {finding.subject}: {finding.text}")
    if finding.fix:
        click.echo(textwrap.indent(f"Fix: {finding.fix}", " " * 9))
