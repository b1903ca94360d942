from pathlib import Path

from django.conf import settings

from oracy_backend import storage
from oracy_inference.client import InferenceClient, InferenceUnavailableError, read_token

OUTAGES = (InferenceUnavailableError, *storage.UNAVAILABLE)


def inference_client() -> InferenceClient:
    """The token is read each time, because it is new whenever TorchServe restarts."""
    return InferenceClient(settings.INFERENCE_URL, read_token(Path(settings.INFERENCE_KEY_FILE)))
