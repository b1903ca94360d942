"""The models that must be in the cache before a recording is analysed."""

from oracy_inference.pretrained.cache import Pretrained
from oracy_inference.pretrained.embeddings import EMBEDDINGS
from oracy_inference.pretrained.landmarks import LANDMARKS
from oracy_inference.pretrained.recogniser import recognisers
from oracy_inference.pretrained.speech_encoder import SPEECH_ENCODER
from oracy_inference.pretrained.voice import WORD_VOICE


def serving_models() -> list[Pretrained]:
    return [
        LANDMARKS,
        SPEECH_ENCODER,
        *dict.fromkeys(recognisers().values()),
        WORD_VOICE,
        EMBEDDINGS,
    ]
