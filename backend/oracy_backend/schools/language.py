"""A person's saved language comes before the one that their browser asks for."""

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase
from django.middleware.locale import LocaleMiddleware
from django.utils import translation

from oracy_backend.schools.models import Account
from oracy_backend.schools.services import choose_language


class SavedLanguageMiddleware(LocaleMiddleware):
    """A cookie holds a visitor's choice only until they sign in, since devices are shared."""

    def process_request(self, request: HttpRequest) -> None:
        super().process_request(request)
        account = request.user
        if not isinstance(account, Account):
            return
        picked = request.COOKIES.get(settings.LANGUAGE_COOKIE_NAME, "")
        if not account.language and picked in dict(settings.LANGUAGES):
            choose_language(account, picked)
        if account.language in dict(settings.LANGUAGES):
            translation.activate(account.language)

    def process_response(
        self, request: HttpRequest, response: HttpResponseBase
    ) -> HttpResponseBase:
        # A sign-in's own response leaves the cookie, for the next request to save.
        if getattr(request, "person", None) and settings.LANGUAGE_COOKIE_NAME in request.COOKIES:
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
        return super().process_response(request, response)
