"""Serves Plotly from its Python package, at an address that changes with its version."""

import gzip
from functools import cache

from django.contrib.auth.decorators import login_not_required
from django.http import HttpRequest, HttpResponse
from django.middleware.gzip import re_accepts_gzip
from django.urls import path
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe
from django.views.decorators.vary import vary_on_headers

from oracy_frontend.assets import PLOTLY_SCRIPT, PLOTLY_VERSION

YEAR_SECONDS = 365 * 24 * 60 * 60


@cache
def _compressed_plotly() -> bytes:
    return gzip.compress(PLOTLY_SCRIPT.read_bytes(), compresslevel=6)


@login_not_required
@require_safe
@cache_control(public=True, max_age=YEAR_SECONDS, immutable=True)
@vary_on_headers("Accept-Encoding")
def plotly_script(request: HttpRequest) -> HttpResponse:
    headers = {"Content-Type": "text/javascript; charset=utf-8"}
    if re_accepts_gzip.search(request.headers.get("Accept-Encoding", "")):
        return HttpResponse(_compressed_plotly(), headers=headers | {"Content-Encoding": "gzip"})
    return HttpResponse(PLOTLY_SCRIPT.read_bytes(), headers=headers)


urlpatterns = [path(f"assets/plotly-{PLOTLY_VERSION}.js", plotly_script, name="plotly-script")]
