from collections.abc import Callable
from typing import Any, TypeVar

from django.db import transaction
from django.http import HttpRequest, HttpResponseBase
from django.template.response import SimpleTemplateResponse
from django.utils import timezone
from django.utils.deprecation import MiddlewareMixin

from oracy_backend.schools.models import Account, Person
from oracy_backend.schools.selectors import person_of
from oracy_backend.tenancy.scope import school_scope

View = TypeVar("View", bound=Callable[..., Any])


class SchoolRequest(HttpRequest):
    """A signed-in request, as views receive it."""

    person: Person


def opens_own_scope(view: View) -> View:
    """Mark a view that makes a transfer, or works outside its user's school."""
    view.opens_own_scope = True  # type: ignore[attr-defined]
    return view


class SchoolScopeMiddleware(MiddlewareMixin):
    """Run a signed-in view, and its rendering, in its school's scope and time zone."""

    def process_view(
        self,
        request: SchoolRequest,
        view: Callable[..., HttpResponseBase],
        args: tuple[Any, ...],
        kwargs: dict[str, Any],
    ) -> HttpResponseBase | None:
        account = request.user
        if not isinstance(account, Account):
            return None
        with school_scope(account.school_id):
            request.person = person_of(account)
            if not getattr(view, "opens_own_scope", False):
                response = _respond(request, view, args, kwargs)
                if response.status_code >= 400:
                    transaction.set_rollback(True)
                return response
        return _respond(request, view, args, kwargs)


def _respond(
    request: SchoolRequest,
    view: Callable[..., HttpResponseBase],
    args: tuple[Any, ...],
    kwargs: dict[str, Any],
) -> HttpResponseBase:
    with timezone.override(request.person.school.time_zone):
        response = view(request, *args, **kwargs)
        return response.render() if isinstance(response, SimpleTemplateResponse) else response
