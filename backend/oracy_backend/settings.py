"""Settings, all from ORACY_* variables. They load without any, for tools that need no services."""

import os
from importlib.resources import files
from typing import Any
from urllib.parse import urlsplit

import dj_database_url
import django_stubs_ext
import redis

from oracy_frontend import languages

django_stubs_ext.monkeypatch()

SECRET_KEY = os.environ.get("ORACY_SECRET_KEY", "")
PUBLIC_URL = os.environ.get("ORACY_PUBLIC_URL", "http://localhost:8000").rstrip("/")
DATABASE_URL = os.environ.get("ORACY_DATABASE_URL", "")
MIGRATION_DATABASE_URL = os.environ.get("ORACY_MIGRATION_DATABASE_URL", "")
REDIS_URL = os.environ.get("ORACY_REDIS_URL", "")
S3_URL = os.environ.get("ORACY_S3_URL", "")
INFERENCE_URL = os.environ.get("ORACY_INFERENCE_URL", "")
INFERENCE_KEY_FILE = os.environ.get("ORACY_INFERENCE_KEY_FILE", "")
INFERENCE_WORKERS = int(os.environ.get("ORACY_INFERENCE_WORKERS", os.cpu_count() or 1))
WEIGHTS_FOLDER = os.environ.get("ORACY_WEIGHTS", "")

INSTALLED_APPS = [
    "oracy_frontend",
    "oracy_backend.schools",
    "oracy_backend.assignments",
    "oracy_backend.speaking",
    "oracy_backend.reports",
    "oracy_backend.feelings",
    "oracy_backend.library",
    "oracy_backend.replies",
    "oracy_backend.practice",
    "oracy_backend.progress",
    "oracy_backend.jobs",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.humanize",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "django_htmx",
    "drf_spectacular",
    "rest_framework",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "servestatic.middleware.ServeStaticMiddleware",
    "oracy_backend.web.headers.ProtectiveHeadersMiddleware",
    "oracy_backend.web.sessions.CookieOrTokenSessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "oracy_backend.schools.language.SavedLanguageMiddleware",
    "django.contrib.auth.middleware.LoginRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django_htmx.middleware.HtmxMiddleware",
    "oracy_backend.tenancy.middleware.SchoolScopeMiddleware",  # last: it calls the view
]

ROOT_URLCONF = "oracy_backend.urls"

TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]

FORM_RENDERER = "oracy_frontend.forms.FormRenderer"

STATIC_URL = "/static/"
SERVESTATIC_USE_FINDERS = True

LANGUAGE_CODE = languages.ENGLISH
# Only those that Oracy has: Django's own list would give English pages Arabic dates and layout.
LANGUAGES = languages.LANGUAGES
LANGUAGE_COOKIE_AGE = 15 * 60  # long enough to sign in, and gone by the next lesson
LOCALE_PATHS = [str(files("oracy_frontend") / "locale")]
TIME_ZONE = "UTC"

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
DATABASES: dict[str, Any] = {"default": {}}
if DATABASE_URL:
    DATABASES["default"] = dj_database_url.parse(DATABASE_URL, conn_health_checks=True)
if MIGRATION_DATABASE_URL:
    DATABASES["migration"] = dj_database_url.parse(MIGRATION_DATABASE_URL)

CHANNEL_LAYERS = {
    "default": {
        # Prompts may be lost, so none is stored. The other layer's blocking read can also miss
        # its cancellation, which leaves a task behind when a socket closes.
        "BACKEND": "channels_redis.pubsub.RedisPubSubChannelLayer",
        # The retry replaces a connection that a restart of the broker has closed.
        "CONFIG": {"hosts": [{"address": REDIS_URL, "retry_on_error": [redis.ConnectionError]}]},
    }
}

AUTH_USER_MODEL = "schools.Account"
LOGIN_URL = LOGOUT_REDIRECT_URL = "sign-in"
LOGIN_REDIRECT_URL = "home"
PASSWORD_HASHERS = ["oracy_backend.schools.credentials.ClassroomArgon2Hasher"]
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
    {"NAME": "django.contrib.auth.password_validation.NumericPasswordValidator"},
    {
        "NAME": "django.contrib.auth.password_validation.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["sign_in_name"]},
    },
]

_public = urlsplit(PUBLIC_URL)
ALLOWED_HOSTS = [_public.hostname or "", "localhost", "127.0.0.1", "[::1]"]
CSRF_TRUSTED_ORIGINS = [f"{_public.scheme}://{_public.netloc}"]
CSRF_FAILURE_VIEW = "oracy_backend.schools.pages.signing_in.stale_form"
SESSION_COOKIE_SECURE = LANGUAGE_COOKIE_SECURE = CSRF_COOKIE_SECURE = _public.scheme == "https"
SECURE_HSTS_SECONDS = 365 * 24 * 60 * 60 if _public.scheme == "https" else 0
DATA_UPLOAD_MAX_MEMORY_SIZE = FILE_UPLOAD_MAX_MEMORY_SIZE = 8 * 2**20

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": ["oracy_backend.api.authentication.CookieOrToken"],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["oracy_backend.api.parsers.BoundedJSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_PAGINATION_CLASS": "oracy_backend.api.pagination.Pages",
    "DEFAULT_SCHEMA_CLASS": "oracy_backend.api.schema.SchemaWithErrors",
    "DEFAULT_METADATA_CLASS": None,
    "UNICODE_JSON": False,  # an error may quote input that UTF-8 cannot encode
    "EXCEPTION_HANDLER": "oracy_backend.api.errors.handle_exception",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Oracy",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "COMPONENT_SPLIT_REQUEST": True,
    "SERVE_INCLUDE_SCHEMA": False,
    "ENUM_NAME_OVERRIDES": {
        "KindEnum": "oracy_backend.assignments.models.TaskKind",
        "ReplyStatusEnum": "oracy_backend.replies.models.ReplyStatus",
        "StateEnum": "oracy_backend.feelings.models.STATE_CHOICES",
    },
    "POSTPROCESSING_HOOKS": [
        "drf_spectacular.hooks.postprocess_schema_enums",
        "oracy_backend.api.schema.add_report_components",
    ],
}

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"plain": {"format": "%(asctime)s %(levelname)s %(name)s %(message)s"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django.request": {"level": "ERROR"}},
}
