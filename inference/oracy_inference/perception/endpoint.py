"""The `perception` endpoint: TorchServe and `oracy analyze` both call this."""

import threading

from oracy_inference.evidence.stills import draw_still
from oracy_inference.perception.picture.perceiver import PicturePerceiver
from oracy_inference.perception.readers import Readers, served_readers
from oracy_inference.perception.sound.listener import Listener
from oracy_inference.perception.sound.perceiver import perceive_sound
from oracy_inference.perception.sound.recogniser import Recogniser
from oracy_inference.schema.evidence import StillRequest
from oracy_inference.schema.media import Segment, SoundSegment
from oracy_inference.schema.report import Still
from oracy_inference.schema.tracks import SegmentTracks


class Perception:
    """Up to `threads` threads may call `perceive` at once. Each model loads when first needed."""

    def __init__(self, threads: int = 1, readers: Readers | None = None) -> None:
        self._readers = readers
        self._loading_readers = threading.Lock()
        self._threads = threads
        self._sound_models: tuple[Recogniser, Listener] | None = None
        self._loading_sound_models = threading.Lock()
        self._per_thread = threading.local()

    def load(self) -> None:
        self._shared_sound_models()
        self._own_picture_perceiver()

    def perceive(self, segment: Segment, *, with_cues: bool = False) -> SegmentTracks:
        """`with_cues` also reads what the emotion model needs."""
        readers = self._shared_readers() if with_cues else None
        if isinstance(segment, SoundSegment):
            return perceive_sound(segment, *self._shared_sound_models(), readers)
        return self._own_picture_perceiver().perceive(segment, readers)

    def draw_still(self, request: StillRequest) -> Still:
        return draw_still(request, self._own_picture_perceiver().networks)

    def _shared_sound_models(self) -> tuple[Recogniser, Listener]:
        with self._loading_sound_models:
            if self._sound_models is None:
                self._sound_models = Recogniser(self._threads), Listener()
            return self._sound_models

    def _shared_readers(self) -> Readers:
        with self._loading_readers:
            return self._readers or served_readers()

    def _own_picture_perceiver(self) -> PicturePerceiver:
        if not hasattr(self._per_thread, "perceiver"):
            self._per_thread.perceiver = PicturePerceiver()
        perceiver: PicturePerceiver = self._per_thread.perceiver
        return perceiver
