"""`oracy train`: refit one of Oracy's own networks."""

from pathlib import Path

import click

from oracy_cli.local.recipes import data_option, explained_failures, seed_option
from oracy_inference.training import catalogue
from oracy_inference.weights import SETTING


@click.command()
@click.argument("name", type=click.Choice(list(catalogue.RECIPES)))
@data_option
@click.option(
    "--out",
    default="weights",
    show_default=True,
    metavar="DIR",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="The folder for the weights. It is made if need be.",
)
@seed_option
def train(name: str, data: Path, out: Path, seed: int) -> None:
    """Refit a model from the train rows of a data folder."""
    with explained_failures():
        written = catalogue.train(name, data, out, seed)
    for file in written:
        click.echo(click.format_filename(file))
    click.echo(f"To evaluate or serve these weights, set {SETTING} to that folder.", err=True)
