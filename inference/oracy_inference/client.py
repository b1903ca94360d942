"""Typed calls to TorchServe."""

import json
from functools import cache
from pathlib import Path

import httpx
import numpy as np
from msgspec import Raw

from oracy_inference.schema.brief import Brief, ScoringRequest
from oracy_inference.schema.codec import decode, encode
from oracy_inference.schema.cues import PerceptionRequest
from oracy_inference.schema.estimate import EmotionAnswer, EmotionRequest, TransitionsRequest
from oracy_inference.schema.evidence import (
    Choice,
    ChoiceRequest,
    Explanation,
    ExplanationRequest,
    StillRequest,
)
from oracy_inference.schema.media import SAMPLE_RATE, MediaInfo, SoundInfo, SoundSegment
from oracy_inference.schema.report import Speaker, Still, Transition
from oracy_inference.schema.tracks import RecordingTracks, SegmentTracks, gather_tracks

RESPONSE_TIMEOUT_SECONDS = 300
# TorchServe's answers to a stale token (400, 401), to a model that is still loading (404), and
# when it has no free worker (503). The handlers answer 422 for a fault of their own.
_NOT_NOW = {400, 401, 404, 503}


class InferenceUnavailableError(Exception):
    """TorchServe is down, starting or full. The same request may work later."""


class InferenceFailedError(Exception):
    """A model failed on this input."""


def read_token(key_file: Path) -> str:
    """TorchServe writes a new token to its key file at each start."""
    try:
        return str(json.loads(key_file.read_bytes())["inference"]["key"])
    except (OSError, ValueError) as error:
        raise InferenceUnavailableError(f"TorchServe has not written {key_file} yet") from error


@cache
def _connections() -> httpx.Client:
    # Recordings must never go to a proxy that the environment happens to name.
    return httpx.Client(
        timeout=httpx.Timeout(2 * RESPONSE_TIMEOUT_SECONDS, connect=5), trust_env=False
    )


class InferenceClient:
    """Cheap to make: all clients in a process share their connections."""

    def __init__(self, url: str, token: str) -> None:
        self._url = url.rstrip("/")
        self._token = token

    def perceive(self, encoded_segment: bytes, *, with_cues: bool = False) -> SegmentTracks:
        """Takes a `Segment` as it is stored."""
        request = PerceptionRequest(Raw(encoded_segment), with_cues)
        return decode(self._predict("perception", request), SegmentTracks)

    def score(self, tracks: RecordingTracks, brief: Brief) -> Speaker:
        return decode(self._predict("scoring", ScoringRequest(tracks, brief)), Speaker)

    def read_emotion(self, request: EmotionRequest) -> EmotionAnswer:
        return decode(self._predict("emotion", request), EmotionAnswer)

    def find_transitions(self, request: TransitionsRequest) -> list[Transition]:
        return decode(self._predict("transitions", request), list[Transition])

    def explain(self, request: ExplanationRequest) -> list[Explanation]:
        return decode(self._predict("emotion", request), list[Explanation])

    def choose_frames(self, request: ChoiceRequest) -> list[Choice | None]:
        return decode(self._predict("scoring", request), list[Choice | None])

    def draw_stills(self, requests: list[StillRequest]) -> list[Still]:
        return decode(self._predict("perception", requests), list[Still])

    def check(self) -> None:
        """Make a report of a moment of silence, because `/ping` answers before the models load.

        The endpoints for emotion only have to answer: a real request would load their models.
        """
        silence = SoundSegment(0.0, 0.1, np.zeros(SAMPLE_RATE // 10, np.int16))
        media = MediaInfo(duration=0.1, picture=None, sound=SoundInfo("pcm_s16le", SAMPLE_RATE))
        self.score(gather_tracks(media, [self.perceive(encode(silence))]), Brief())
        for endpoint in ("emotion", "transitions"):
            self._predict(endpoint, None)

    def _predict(self, endpoint: str, request: object) -> bytes:
        try:
            response = _connections().post(
                f"{self._url}/predictions/{endpoint}",
                content=encode(request),
                headers={
                    "Authorization": f"Bearer {self._token}",
                    "Content-Type": "application/octet-stream",
                },
            )
        except httpx.TransportError as error:
            raise InferenceUnavailableError(f"Cannot reach TorchServe: {error!r}") from error
        if response.is_success:
            return response.content
        fault = (
            InferenceUnavailableError if response.status_code in _NOT_NOW else InferenceFailedError
        )
        raise fault(f"TorchServe's {endpoint} answered {response.status_code}: {response.text}")
