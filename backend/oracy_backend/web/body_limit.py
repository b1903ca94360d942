"""Django stores a request's whole body before any view runs, so the limit sits in front of it."""

import json
from collections.abc import Awaitable, Callable, Mapping
from typing import Any

from django.conf import settings

from oracy_backend.api.errors import error_body

Scope = dict[str, Any]
Receive = Callable[[], Awaitable[Mapping[str, Any]]]
Send = Callable[[Mapping[str, Any]], Awaitable[None]]
Application = Callable[..., Awaitable[None]]


class BodyTooLargeError(Exception):
    pass


def limit_bodies(application: Application) -> Application:
    limit = settings.DATA_UPLOAD_MAX_MEMORY_SIZE

    async def limited(scope: Scope, receive: Receive, send: Send) -> None:
        declared = int(dict(scope["headers"]).get(b"content-length", 0))
        received = 0

        async def receive_within_limit() -> Mapping[str, Any]:
            nonlocal received
            if declared <= limit:
                message = await receive()
                received += len(message.get("body", b""))
                if received <= limit:
                    return message
            raise BodyTooLargeError

        try:
            await application(scope, receive_within_limit, send)
        except BodyTooLargeError:
            body = error_body("body_too_large", f"A request may hold at most {limit} bytes.")
            headers = [(b"content-type", b"application/json")]
            await send({"type": "http.response.start", "status": 413, "headers": headers})
            await send({"type": "http.response.body", "body": json.dumps(body).encode()})

    return limited
