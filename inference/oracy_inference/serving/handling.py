"""What the handlers share: decode each request, call the endpoint, encode its answer."""

import logging
from collections.abc import Callable
from functools import reduce
from operator import or_
from pkgutil import resolve_name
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


def on_demand(names: dict[type, str]) -> Callable[[Batch | None, object], list[bytes] | None]:
    """A handler that imports an endpoint at its first request, which many schools never send.

    `names` has the endpoint for each type of request. It answers None with None, to show that it
    is there without loading anything.
    """
    request_type = reduce(or_, names, type(None))

    def endpoint(request: object) -> object:
        return None if request is None else resolve_name(names[type(request)])(request)

    def handle(batch: Batch | None, _context: object) -> list[bytes] | None:
        return None if batch is None else answer(batch, request_type, endpoint)

    return handle
