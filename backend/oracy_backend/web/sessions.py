"""A script's token is the key of a sign-in session, so it ends just as a browser's does."""

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.middleware import SessionMiddleware
from django.http import HttpRequest, HttpResponse

from oracy_backend.schools.models import Account


def bearer_token(request: HttpRequest) -> str | None:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token if scheme.lower() == "bearer" else None


def start_token_session(account: Account) -> SessionStore:
    session = SessionStore()
    session[SESSION_KEY] = str(account.id)
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[HASH_SESSION_KEY] = account.get_session_auth_hash()
    session.create()
    return session


class CookieOrTokenSessionMiddleware(SessionMiddleware):
    """With a token, cookies are neither read nor set."""

    def process_request(self, request: HttpRequest) -> None:
        token = bearer_token(request)
        if token is None:
            super().process_request(request)
        else:
            request.session = SessionStore(token)

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if bearer_token(request) is None:
            return super().process_response(request, response)
        return response
