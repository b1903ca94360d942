from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.core.exceptions import BadRequest
from django.http import HttpRequest, HttpResponse
from django.views.decorators.http import require_POST
from django.views.i18n import set_language

from oracy_backend.schools import services
from oracy_backend.schools.models import Account


@login_not_required
@require_POST
def choose_language(request: HttpRequest) -> HttpResponse:
    language = request.POST.get("language", "")
    if language not in dict(settings.LANGUAGES):
        raise BadRequest
    response = set_language(request)
    if isinstance(request.user, Account):
        services.choose_language(request.user, language)
        response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
    return response
