"""Sign-in names and passwords that a child can read from a card and type."""

import secrets
from functools import cache
from importlib.resources import files

from django.contrib.auth.hashers import Argon2PasswordHasher
from django.utils.text import slugify

PASSWORD_WORD_COUNT = 4
CLEAR_DIGITS = "23456789"  # 0 and 1 look like letters


class ClassroomArgon2Hasher(Argon2PasswordHasher):
    """19 MiB a hash. At Django's 100 MiB, a class signing in together would need 3 GB."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1


@cache
def password_words() -> list[str]:
    return files("oracy_backend.schools").joinpath("password_words.txt").read_text().split()


def generate_password() -> str:
    """Such as `lion-apple-river-sock-47`: at least 38 bits."""
    words = [secrets.choice(password_words()) for _ in range(PASSWORD_WORD_COUNT)]
    return "-".join([*words, _digits(2)])


def suggest_sign_in_name(given_name: str, role: str, digit_count: int) -> str:
    """Such as `zoe482`. A name with no Latin letters gives way to the role."""
    stem = slugify(given_name).split("-")[0][:20] or role
    return stem + _digits(digit_count)


def _digits(count: int) -> str:
    return "".join(secrets.choice(CLEAR_DIGITS) for _ in range(count))
