"""The emotion models in this process. They load while the first segments are perceived."""

from concurrent.futures import ThreadPoolExecutor
from pkgutil import resolve_name

from oracy_inference.perception.readers import Readers, served_readers
from oracy_inference.schema.estimate import EmotionAnswer, EmotionRequest, TransitionsRequest
from oracy_inference.schema.report import Transition
from oracy_inference.serving import EMOTION_ENDPOINT, TRANSITIONS_ENDPOINT


class LocalEmotion:
    def __init__(self) -> None:
        # One after another, because SciPy fails to import beside a half-imported PyTorch.
        loader = ThreadPoolExecutor(1)
        readers = loader.submit(served_readers)
        self._emotion = loader.submit(resolve_name, EMOTION_ENDPOINT)
        self._transitions = loader.submit(resolve_name, TRANSITIONS_ENDPOINT)
        loader.shutdown(wait=False)
        # A segment needs these only at its end, so it does not wait for PyTorch until then.
        self.readers = Readers(
            faces=lambda *views: readers.result().faces(*views),
            voices=lambda *features: readers.result().voices(*features),
        )

    def read_emotion(self, request: EmotionRequest) -> EmotionAnswer:
        answer: EmotionAnswer = self._emotion.result()(request)
        return answer

    def find_transitions(self, request: TransitionsRequest) -> list[Transition]:
        transitions: list[Transition] = self._transitions.result()(request)
        return transitions
