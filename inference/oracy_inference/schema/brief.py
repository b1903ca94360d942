"""What the learner was asked to do, as the `scoring` endpoint receives it."""

from msgspec import Struct

from oracy_inference.schema.tracks import RecordingTracks


class Brief(Struct, frozen=True):
    """With `read_aloud_text` it is a reading. Without, it is free speech on `topic`, if any."""

    read_aloud_text: str | None = None
    topic: str | None = None
    target_words: tuple[str, ...] = ()


class ScoringRequest(Struct):
    tracks: RecordingTracks
    brief: Brief = Brief()
