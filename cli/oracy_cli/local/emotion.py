"""The emotion models in this process. They load while the first segments are perceived."""

from oracy_cli.background import in_background
from oracy_inference.perception.readers import Readers, served_readers
from oracy_inference.schema.estimate import EmotionAnswer, EmotionRequest, TransitionsRequest
from oracy_inference.schema.report import Transition


class LocalEmotion:
    def __init__(self) -> None:
        loading = in_background(served_readers)
        # A segment needs these only at its end, so it does not wait for PyTorch until then.
        self.readers = Readers(
            faces=lambda *views: loading.result().faces(*views),
            voices=lambda *features: loading.result().voices(*features),
        )
        self._loading = loading

    def read_emotion(self, request: EmotionRequest) -> EmotionAnswer:
        self._loading.result()
        from oracy_inference.emotion.endpoint import read_emotion

        return read_emotion(request)

    def find_transitions(self, request: TransitionsRequest) -> list[Transition]:
        from oracy_inference.transitions.endpoint import find_transitions

        return find_transitions(request)
