"""What the settings that choose a model share."""

import os
from pathlib import Path


class SettingError(Exception):
    """A setting cannot be used."""

    def __init__(self, name: str, reason: str, fix: str) -> None:
        self.problem = f"{name} is {os.environ.get(name)!r}, {reason}."
        self.fix = fix
        super().__init__(f"{self.problem}\n{fix}")


def path_setting(name: str) -> str:
    """The absolute path that the setting names, or nothing."""
    value = os.environ.get(name, "").strip()
    # Unlike Path's own, this leaves an unknown ~user as it is, and does not raise.
    return value and str(Path(os.path.expanduser(value)).absolute())  # noqa: PTH111
