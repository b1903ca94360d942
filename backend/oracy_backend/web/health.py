import logging
from collections.abc import Callable

from django.conf import settings
from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, JsonResponse
from django.views.decorators.http import require_safe
from redis import Redis

from oracy_backend import storage
from oracy_backend.schools.models import School
from oracy_backend.tenancy.middleware import opens_own_scope

logger = logging.getLogger(__name__)


def _ping_broker() -> None:
    with Redis.from_url(settings.REDIS_URL, socket_timeout=2) as redis:
        redis.ping()


def _answers(name: str, check: Callable[[], object]) -> bool:
    try:
        check()
    except Exception as error:
        logger.warning("The %s does not answer: %s", name, error)
        return False
    return True


@opens_own_scope
@login_not_required
@require_safe
def health(request: HttpRequest) -> JsonResponse:
    checks: dict[str, Callable[[], object]] = {
        "database": School.objects.exists,
        "broker": _ping_broker,
        "storage": storage.check_bucket,
    }
    results = {name: _answers(name, check) for name, check in checks.items()}
    return JsonResponse(results, status=200 if all(results.values()) else 503)
