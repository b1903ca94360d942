from typing import Any

from drf_spectacular.extensions import OpenApiAuthenticationExtension
from rest_framework.authentication import SessionAuthentication
from rest_framework.request import Request

from oracy_backend.web.sessions import bearer_token


class CookieOrToken(SessionAuthentication):
    """The session middleware has read either one by now."""

    def enforce_csrf(self, request: Request) -> None:
        # Another site cannot make a browser send a token.
        if bearer_token(request) is None:
            super().enforce_csrf(request)

    def authenticate_header(self, request: Request) -> str:
        return "Bearer"


class TokenScheme(OpenApiAuthenticationExtension):  # type: ignore[no-untyped-call]
    target_class = CookieOrToken
    name = "token"
    priority = 1

    def get_security_definition(self, auto_schema: object) -> dict[str, Any]:
        return {"type": "http", "scheme": "bearer"}
