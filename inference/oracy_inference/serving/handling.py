"""What the handlers share: decode each request, call the endpoint, encode its answer."""

import logging
from collections.abc import Callable
from typing import Any

from ts.utils.util import PredictionException

from oracy_inference.schema.codec import decode, encode

logger = logging.getLogger(__name__)

Batch = list[dict[str, bytearray]]


def answer(batch: Batch, request_type: Any, endpoint: Callable[[Any], object]) -> list[bytes]:
    try:
        return [encode(endpoint(decode(request["body"], request_type))) for request in batch]
    except Exception as error:
        # TorchServe would answer 503, which is also how it says "try later".
        logger.exception("The endpoint failed")
        raise PredictionException(type(error).__name__, 422) from error
