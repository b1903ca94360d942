"""The web app: pages, API and media over HTTP, and prompts over WebSockets."""

import os

from channels.routing import ProtocolTypeRouter
from django.conf import settings
from django.core.asgi import get_asgi_application
from django.urls import get_resolver

from oracy_backend.tenancy.role import refuse_privileged_role


def build_application() -> ProtocolTypeRouter:
    os.environ.setdefault("DJANGO_SETTINGS_MODULE", "oracy_backend.settings")
    refuse_privileged_role(settings.DATABASE_URL)
    # Each request has a thread of its own, so only a pool can reuse connections.
    options = settings.DATABASES["default"].setdefault("OPTIONS", {})
    options["pool"] = {"min_size": 2, "max_size": 20, "timeout": 10}
    http = get_asgi_application()

    # These import models, which Django has only now set up.
    from oracy_backend import storage
    from oracy_backend.speaking.sockets import socket_application
    from oracy_backend.web.body_limit import limit_bodies

    # Loaded now, so that the first visitor does not wait for them.
    get_resolver().check()
    storage.client_for(settings.S3_URL)
    return ProtocolTypeRouter({"http": limit_bodies(http), "websocket": socket_application})


application = build_application()
