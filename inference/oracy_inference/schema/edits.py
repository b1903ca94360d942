"""A transcript as a person corrected it."""

from oracy_inference.schema.report import Span
from oracy_inference.schema.tracks import RecordingTracks


class Edit(Span):
    """`text` takes the place of the words that start within the span."""

    text: str


def with_edits(tracks: RecordingTracks, edits: list[Edit]) -> RecordingTracks:
    return tracks
