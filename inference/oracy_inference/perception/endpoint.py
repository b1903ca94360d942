"""The `perception` endpoint: TorchServe and `oracy analyze` both call this."""

import threading

from oracy_inference.perception.picture.perceiver import PicturePerceiver
from oracy_inference.perception.sound.perceiver import perceive_sound
from oracy_inference.perception.sound.recogniser import Recogniser
from oracy_inference.schema.media import Segment, SoundSegment
from oracy_inference.schema.tracks import SegmentTracks


class Perception:
    """Up to `threads` threads may call `perceive` at once. Each model loads when first needed."""

    def __init__(self, threads: int = 1) -> None:
        self._threads = threads
        self._recogniser: Recogniser | None = None
        self._loading_recogniser = threading.Lock()
        self._per_thread = threading.local()

    def load(self) -> None:
        self._shared_recogniser()
        self._own_picture_perceiver()

    def perceive(self, segment: Segment) -> SegmentTracks:
        if isinstance(segment, SoundSegment):
            return perceive_sound(segment, self._shared_recogniser())
        return self._own_picture_perceiver().perceive(segment)

    def _shared_recogniser(self) -> Recogniser:
        with self._loading_recogniser:
            if self._recogniser is None:
                self._recogniser = Recogniser(self._threads)
            return self._recogniser

    def _own_picture_perceiver(self) -> PicturePerceiver:
        if not hasattr(self._per_thread, "perceiver"):
            self._per_thread.perceiver = PicturePerceiver()
        perceiver: PicturePerceiver = self._per_thread.perceiver
        return perceiver
