"""`oracy analyze`: reports for files, with no services."""

import atexit
import gc
import os
from pathlib import Path

import click

from oracy_frontend.languages import ENGLISH, LANGUAGES
from oracy_inference import ONE_THREAD_EACH
from oracy_inference.schema.target_words import parse_target_words


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option(
    "--out",
    required=True,
    metavar="DIR",
    type=click.Path(file_okay=False, writable=True, path_type=Path),
    help="The folder for the reports. It is made if need be.",
)
@click.option("--topic", default="", metavar="TEXT", help="What the speakers were asked about.")
@click.option(
    "--target-words",
    default="",
    metavar="TEXT",
    type=parse_target_words,
    help="Words or phrases that they were asked to use, with commas between them.",
)
@click.option(
    "--emotion",
    is_flag=True,
    help="Also estimate feelings, their turning points and the pulse. The EU AI Act, Article "
    "5(1)(f), bans this in education and at work. The weights are for non-commercial use only.",
)
@click.option(
    "--language",
    default=ENGLISH,
    type=click.Choice(list(dict(LANGUAGES)), case_sensitive=False),
    help="The language of the page, in a translation made by a machine. Feedback stays in English.",
)
def analyze(
    files: tuple[Path, ...],
    out: Path,
    topic: str,
    target_words: tuple[str, ...],
    emotion: bool,
    language: str,
) -> None:
    """Write NAME.json and NAME.html for each recording, with no services.

    NAME.txt beside a recording is the text that was read aloud. A recording without one is free
    speech, and --topic and --target-words apply to it. A bad file is reported, the rest go on, and
    the exit status is 1.
    """
    os.environ.update(ONE_THREAD_EACH)  # read once, when NumPy loads
    atexit.register(gc.freeze)  # or Python walks all of PyTorch's objects on its way out
    from oracy_cli.local.batch import analyse_files
    from oracy_cli.stack.settings import check_model_settings
    from oracy_inference.pretrained.cache import FetchError
    from oracy_inference.pretrained.catalogue import serving_models
    from oracy_inference.schema.brief import Brief

    check_model_settings()
    try:
        out.mkdir(parents=True, exist_ok=True)
        for model in serving_models():
            if not model.is_fetched:
                click.echo(f"Fetching the {model.name}. This happens only once.", err=True)
                model.fetch()
    except FetchError as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(
            f"Cannot write to {error.filename}: {error.strerror}."
        ) from error
    free_speech = Brief(topic=topic.strip() or None, target_words=target_words)
    if not analyse_files(files, out, free_speech, with_emotion=emotion, language=language):
        raise click.exceptions.Exit(1)
