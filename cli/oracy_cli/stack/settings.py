"""The settings that an operator gives, and the environment that services get."""

import os
from collections.abc import Mapping
from urllib.parse import urlsplit

from oracy_cli.stack.errors import StackError
from oracy_inference import weights
from oracy_inference.locations import cache_folder
from oracy_inference.pretrained import recogniser
from oracy_inference.settings import SettingError, path_setting

_URL_SCHEMES = {
    "ORACY_PUBLIC_URL": ("https", "http"),
    "ORACY_DATABASE_URL": ("postgresql", "postgres"),
    "ORACY_MIGRATION_DATABASE_URL": ("postgresql", "postgres"),
    "ORACY_REDIS_URL": ("redis", "rediss"),
    "ORACY_S3_URL": ("https", "http"),
    "ORACY_INFERENCE_URL": ("http", "https"),
}
_NAMES = (*_URL_SCHEMES, "ORACY_SECRET_KEY", "ORACY_INFERENCE_KEY_FILE")
_PAIRS = (
    ("ORACY_DATABASE_URL", "ORACY_MIGRATION_DATABASE_URL"),
    ("ORACY_INFERENCE_URL", "ORACY_INFERENCE_KEY_FILE"),
)


def _is_url(text: str, schemes: tuple[str, ...]) -> bool:
    try:
        parts = urlsplit(text)
        return parts.scheme in schemes and bool(parts.hostname) and parts.port != 0
    except ValueError:
        return False


def given_settings() -> dict[str, str]:
    """The settings that replace an embedded service or a generated value."""
    given = {name: os.environ[name] for name in _NAMES if os.environ.get(name)}
    for name, schemes in _URL_SCHEMES.items():
        if name in given and not _is_url(given[name], schemes):
            # The value is not shown, because it may hold a password.
            raise StackError(
                f"{name} is not a URL that Oracy can use.",
                f"Start it with {schemes[0]}://HOST:PORT.",
            )
    for first, second in _PAIRS:
        if (first in given) != (second in given):
            raise StackError(f"Only one of {first} and {second} is set.", "Set both, or neither.")
    if "ORACY_S3_URL" in given:
        store = urlsplit(given["ORACY_S3_URL"])
        if not (store.username and store.password and store.path.strip("/")):
            raise StackError(
                "ORACY_S3_URL lacks a key, a secret or a bucket.",
                "Write it as https://KEY:SECRET@HOST/BUCKET.",
            )
    if key_file := given.get("ORACY_INFERENCE_KEY_FILE"):
        given["ORACY_INFERENCE_KEY_FILE"] = os.path.realpath(key_file)  # services run elsewhere
    check_model_settings()
    return given


def check_model_settings() -> None:
    try:
        recogniser.chosen_recogniser()
        weights.own_weights()
    except SettingError as error:
        raise StackError(error.problem, error.fix) from error


def plain_environment() -> dict[str, str]:
    """This process's environment, less every credential of Oracy's."""
    kept = {name: value for name, value in os.environ.items() if name not in _NAMES}
    # Folders are made absolute, because services run in other folders.
    return kept | {
        "ORACY_CACHE": str(cache_folder()),
        recogniser.SETTING: recogniser.setting(),
        weights.SETTING: path_setting(weights.SETTING),
    }


def django_environment(settings: Mapping[str, str]) -> dict[str, str]:
    return {
        **plain_environment(),
        **settings,
        "DJANGO_SETTINGS_MODULE": "oracy_backend.settings",
        "PYTHONUNBUFFERED": "1",
    }
