"""Where Oracy keeps things on disk."""

import os
from pathlib import Path

import platformdirs


def _folder(variable: str, for_root: str, for_user: Path) -> Path:
    # PostgreSQL cannot run as root, and the user it runs as cannot enter root's home.
    default = for_root if os.geteuid() == 0 else for_user
    return Path(os.environ.get(variable) or default).expanduser().absolute()


def home_folder() -> Path:
    """State that must be kept: the database, recordings and secrets."""
    return _folder("ORACY_HOME", "/var/lib/oracy", platformdirs.user_data_path("oracy"))


def cache_folder() -> Path:
    """Programs and models, which can be fetched again."""
    return _folder("ORACY_CACHE", "/var/cache/oracy", platformdirs.user_cache_path("oracy"))
