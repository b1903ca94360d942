"""A socket for each recording. It carries no data: it only prompts the page to read again."""

from typing import Any
from urllib.parse import urlsplit
from uuid import UUID

from channels.auth import AuthMiddlewareStack
from channels.db import database_sync_to_async
from channels.generic.websocket import AsyncJsonWebsocketConsumer
from channels.routing import URLRouter
from django.conf import settings
from django.http import Http404
from django.http.request import split_domain_port, validate_host
from django.urls import path, re_path

from oracy_backend.schools.models import Account
from oracy_backend.schools.selectors import person_of
from oracy_backend.speaking.access import access_recording_or_take
from oracy_backend.speaking.prompts import group_of
from oracy_backend.tenancy.scope import school_scope


def socket_path(recording_id: UUID) -> str:
    return f"/ws/recordings/{recording_id}/"


def _is_from_own_page(headers: dict[bytes, bytes]) -> bool:
    """The port counts too: a page on another port of this host gets the same cookies."""
    origin, host = (headers.get(name, b"").decode("latin-1") for name in (b"origin", b"host"))
    if origin in settings.CSRF_TRUSTED_ORIGINS:
        return True
    is_own_host = validate_host(split_domain_port(host)[0], settings.ALLOWED_HOSTS)
    return is_own_host and origin == f"{urlsplit(settings.PUBLIC_URL).scheme}://{host}"


def _may_watch(account: object, recording_id: UUID) -> bool:
    if not isinstance(account, Account):
        return False
    try:
        with school_scope(account.school_id):
            access_recording_or_take(person_of(account), recording_id)
    except Http404:
        return False
    return True


class RefusingSocket(AsyncJsonWebsocketConsumer):  # type: ignore[misc]
    async def connect(self) -> None:
        await self.refuse(404)

    async def refuse(self, status: int) -> None:
        await self.base_send({"type": "websocket.http.response.start", "status": status})
        await self.base_send({"type": "websocket.http.response.body", "body": b""})

    async def receive(self, text_data: str | None = None, bytes_data: bytes | None = None) -> None:
        """Pages have nothing to say."""


class RecordingSocket(RefusingSocket):
    async def connect(self) -> None:
        recording_id = self.scope["url_route"]["kwargs"]["recording_id"]
        if not _is_from_own_page(dict(self.scope["headers"])):
            await self.refuse(403)
        elif not await database_sync_to_async(_may_watch)(self.scope["user"], recording_id):
            await self.refuse(404)
        else:
            self.groups = [group_of(recording_id)]  # Channels leaves these on disconnect
            await self.channel_layer.group_add(self.groups[0], self.channel_name)
            await self.accept()
            # Something may have changed between the page's read and now.
            await self.changed({})

    async def changed(self, event: dict[str, Any]) -> None:
        await self.send_json({"type": "changed"})


socket_routes = [
    path("ws/recordings/<uuid:recording_id>/", RecordingSocket.as_asgi(), name="recording-socket"),
]
socket_application = AuthMiddlewareStack(
    URLRouter([*socket_routes, re_path("", RefusingSocket.as_asgi())])
)
