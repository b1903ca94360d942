"""Typed calls to TorchServe."""

import json
from functools import cache
from pathlib import Path

import httpx
import numpy as np

from oracy_inference.schema.brief import Brief, ScoringRequest
from oracy_inference.schema.codec import decode, encode
from oracy_inference.schema.media import SAMPLE_RATE, MediaInfo, SoundInfo, SoundSegment
from oracy_inference.schema.report import Speaker
from oracy_inference.schema.sound_tracks import SoundTracks
from oracy_inference.schema.tracks import RecordingTracks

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

    def perceive(self, encoded_segment: bytes) -> bytes:
        """Stored bytes in and out: an encoded `Segment` gives encoded `SegmentTracks`."""
        return self._predict("perception", encoded_segment)

    def score(self, tracks: RecordingTracks, brief: Brief) -> Speaker:
        return decode(self._predict("scoring", encode(ScoringRequest(tracks, brief))), Speaker)

    def check(self) -> None:
        """Run each endpoint on a moment of silence. `/ping` answers before the models load."""
        silence = SoundSegment(0.0, 0.1, np.zeros(SAMPLE_RATE // 10, np.int16))
        tracks: SoundTracks = decode(self.perceive(encode(silence)), SoundTracks)
        media = MediaInfo(duration=0.1, picture=None, sound=SoundInfo("pcm_s16le", SAMPLE_RATE))
        self.score(RecordingTracks(media, picture=[], sound=[tracks]), Brief())

    def _predict(self, endpoint: str, body: bytes) -> bytes:
        try:
            response = _connections().post(
                f"{self._url}/predictions/{endpoint}",
                content=body,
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
