"""The files beside a recording, and the names of those written for it."""

import os
from collections.abc import Iterator, Sequence
from itertools import count
from pathlib import Path

LONGEST_TEXT_BYTES = 1_000_000
LONGEST_NAME_BYTES = 230
PLAYBACK_MARK = ".playback"


class BadTextError(Exception):
    """The read-aloud text cannot be used."""


def read_aloud_text(recording: Path) -> str | None:
    beside = next(filter(Path.is_file, map(recording.with_suffix, (".txt", ".TXT"))), None)
    if beside is None:
        return None
    if beside.stat().st_size > LONGEST_TEXT_BYTES:
        raise BadTextError(f"{beside.name} is too long for a read-aloud text. The limit is 1 MB.")
    try:
        return beside.read_text(encoding="utf-8-sig").strip() or None
    except UnicodeDecodeError as error:
        raise BadTextError(f"{beside.name} is not UTF-8 text. Save it again as UTF-8.") from error


def report_names(recordings: Sequence[Path]) -> Iterator[str]:
    """Each recording's own name, numbered where it would overwrite another's files."""
    stems = {recording.stem.casefold() for recording in recordings}
    taken = {stem.removesuffix(PLAYBACK_MARK) for stem in stems if stem.endswith(PLAYBACK_MARK)}
    for recording in recordings:
        # File names end at 255 bytes, and a suffix is still to come.
        name = stem = os.fsdecode(os.fsencode(recording.stem)[:LONGEST_NAME_BYTES])
        if name.casefold() in taken:
            numbered = (f"{stem}-{number}" for number in count(2))
            name = next(free for free in numbered if free.casefold() not in taken | stems)
        taken.add(name.casefold())
        yield name
