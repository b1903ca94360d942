from functools import lru_cache
from pathlib import Path

from django.conf import settings

from oracy_inference.client import InferenceClient, read_token

_client_for = lru_cache(maxsize=1)(InferenceClient)


def inference_client() -> InferenceClient:
    """The same client, and its open connection, until TorchServe restarts with a new token."""
    return _client_for(settings.INFERENCE_URL, read_token(Path(settings.INFERENCE_KEY_FILE)))
