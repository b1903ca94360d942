"""What `oracy train` and `oracy evaluate` share."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from oracy_inference import ONE_THREAD_EACH

data_option = click.option(
    "--data",
    required=True,
    metavar="DIR",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    help="A folder with a subfolder for each data set, and a labels.csv in each.",
)
seed_option = click.option(
    "--seed",
    default=0,
    show_default=True,
    type=click.IntRange(0, 2**32 - 1),
    help="The same seed gives the same result on the same machine.",
)


@contextmanager
def explained_failures() -> Iterator[None]:
    os.environ.update(ONE_THREAD_EACH)  # read once, when NumPy loads
    os.environ["OMP_WAIT_POLICY"] = "PASSIVE"  # spinning threads crawl on a busy machine
    from oracy_inference.pretrained.cache import FetchError
    from oracy_inference.settings import SettingError
    from oracy_inference.training.data import DataError

    try:
        yield
    except (DataError, FetchError, SettingError) as error:
        raise click.ClickException(str(error)) from error
    except OSError as error:
        raise click.ClickException(f"Cannot use {error.filename}: {error.strerror}.") from error
