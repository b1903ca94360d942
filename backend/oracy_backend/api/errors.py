"""Every API error has one shape: `{"error": {"code", "message", "fields"}}`."""

from collections.abc import Mapping
from typing import Any

from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import PermissionDenied, ValidationError
from django.http import Http404, HttpRequest, HttpResponse, JsonResponse
from django.utils.translation import gettext as _
from django.views import defaults
from django.views.decorators.csrf import csrf_exempt
from rest_framework import exceptions
from rest_framework.response import Response

from oracy_backend import storage
from oracy_backend.errors import ConflictError


def error_body(
    code: str, message: str, fields: Mapping[str, list[str]] | None = None, **details: int
) -> dict[str, Any]:
    return {"error": {"code": code, "message": message, "fields": fields or {}, **details}}


def handle_exception(error: Exception, context: object) -> Response | None:
    match error:
        case ConflictError():
            return Response(error_body(error.code, error.message, None, **error.details), 409)
        case ValidationError() if hasattr(error, "error_dict"):
            return _invalid(error.message_dict)
        case ValidationError():
            return Response(error_body(error.code or "invalid", error.messages[0]), 400)
        case exceptions.ValidationError(detail=dict(problems)):
            return _invalid({str(field): _flatten(detail) for field, detail in problems.items()})
        case Http404():
            return Response(_not_found(), 404)
        case PermissionDenied():
            return Response(error_body("permission_denied", str(error)), 403)
        case exceptions.APIException():
            headers = {"WWW-Authenticate": "Bearer"} if error.status_code == 401 else None
            body = error_body(error.default_code, str(error.detail))
            return Response(body, error.status_code, headers=headers)
    if isinstance(error, storage.UNAVAILABLE):
        message = _("Oracy cannot store files just now. Try again in a moment.")
        return Response(error_body("unavailable", message), 503, headers={"Retry-After": "5"})
    return None


@csrf_exempt
@login_not_required
def unknown_address(request: HttpRequest) -> JsonResponse:
    return JsonResponse(_not_found(), status=404)


def server_error(request: HttpRequest) -> HttpResponse:
    if not request.path.startswith("/api/"):
        return defaults.server_error(request)
    message = _("Something went wrong on our side. Try again in a moment.")
    return JsonResponse(error_body("server_error", message), status=500)


def _not_found() -> dict[str, Any]:
    return error_body("not_found", _("There is nothing at this address."))


def _invalid(fields: Mapping[str, list[str]]) -> Response:
    first_problem = next(iter(fields.values()))[0]
    return Response(error_body("invalid", first_problem, fields), 400)


def _flatten(detail: object) -> list[str]:
    if isinstance(detail, dict):
        detail = list(detail.values())
    if isinstance(detail, list):
        return [message for entry in detail for message in _flatten(entry)]
    return [str(detail)]
