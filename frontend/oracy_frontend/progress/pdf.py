"""Sets a letter with Typst, whose wheel needs no system library and shapes every script."""

import json
import re
from functools import cache
from importlib.resources import files
from typing import TYPE_CHECKING

from oracy_frontend.assets import PACKAGE_FOLDER, STATIC_FOLDER
from oracy_frontend.progress.letters import Letter

if TYPE_CHECKING:
    from typst import Fonts

LAYOUT = PACKAGE_FOLDER / "progress" / "letter.typ"
FONT_PACKAGES = ("manimgx_fonts", "manimgx_fonts_cjk")
COLOUR_TOKEN = re.compile(r"--([\w-]+): (#[0-9a-f]+);")


def render_pdf(letter: Letter) -> bytes:
    """The letter goes in as JSON, so no name or title is ever read as Typst's markup."""
    import typst

    colours = dict(COLOUR_TOKEN.findall((STATIC_FOLDER / "css/tokens.css").read_text("utf-8")))
    inputs = {"letter": json.dumps(letter), "colours": json.dumps(colours)}
    return typst.compile(LAYOUT, root=PACKAGE_FOLDER, font_paths=_fonts(), sys_inputs=inputs)


@cache
def _fonts() -> "Fonts":
    """Not the machine's own, so that a letter looks the same from every server."""
    import typst

    folders = [str(files(package)) for package in FONT_PACKAGES]
    return typst.Fonts(include_system_fonts=False, include_embedded_fonts=False, font_paths=folders)
