import runpy

import pytest

from oracy_backend import settings


@pytest.mark.parametrize(
    ("url", "is_secure"), [("https://oracy.invalid/", True), ("http://127.0.0.1:8000", False)]
)
def test_cookies_are_secure_on_an_https_site(monkeypatch, url, is_secure):
    monkeypatch.setenv("ORACY_PUBLIC_URL", url)
    loaded = runpy.run_path(settings.__file__)
    assert loaded["SESSION_COOKIE_SECURE"] is loaded["CSRF_COOKIE_SECURE"] is is_secure
    assert loaded["CSRF_TRUSTED_ORIGINS"] == [url.rstrip("/")]
