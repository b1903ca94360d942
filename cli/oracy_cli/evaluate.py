"""`oracy evaluate`: measure a model through the serving code."""

import json
from pathlib import Path

import click
import yaml

from oracy_cli.local.recipes import data_option, explained_failures, seed_option
from oracy_inference.training import catalogue


@click.command()
@click.argument("name", type=click.Choice(list(catalogue.EVALUATIONS)))
@data_option
@click.option("--json", "as_json", is_flag=True, help="Print the figures as JSON.")
@seed_option
def evaluate(name: str, data: Path, as_json: bool, seed: int) -> None:
    """Measure a model on the dev rows of a data folder."""
    with explained_failures():
        figures = catalogue.evaluate(name, data, seed)
    if as_json:
        click.echo(json.dumps(figures, indent=2, allow_nan=False))
    else:
        click.echo(yaml.safe_dump(figures, sort_keys=False, default_flow_style=None), nl=False)
