"""A recording's files in the object store."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from oracy_backend import storage
from oracy_backend.speaking.models import Chunk, Recording, RecordingPart
from oracy_backend.tenancy.scope import school_scope

COPY_BLOCK_SIZE = 2**20


def segment_key(recording: Recording, name: str = "") -> str:
    return f"{recording.folder}segments/{name}"


def tracks_key(recording: Recording, name: str) -> str:
    return f"{recording.folder}tracks/{name}"


@contextmanager
def local_copy(part: RecordingPart) -> Iterator[Path]:
    """The part as one file, in a temporary folder, under a name that its sender did not choose."""
    with school_scope(part.school_id):
        chunks = Chunk.objects.filter(upload__part=part).select_related("upload")
        keys = [part.original_key] if part.has_original else [chunk.key for chunk in chunks]
    with TemporaryDirectory(prefix="oracy-") as folder:
        path = Path(folder, "original")
        with path.open("wb") as file:
            for key in keys:
                shutil.copyfileobj(storage.open_object(key), file, COPY_BLOCK_SIZE)
        yield path
