import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

from oracy_frontend.assets import PACKAGE_FOLDER

CHECKOUT = Path(__file__).parents[2]
TEMPLATES = sorted((PACKAGE_FOLDER / "templates").rglob("*.html"))
NOT_PROSE = re.compile(
    r"{% blocktranslate.*?{% endblocktranslate %}|{% block (width|attributes) %}.*?{% endblock %}"
    r"|{%.*?%}|{{.*?}}|\bOracy\b",
    re.DOTALL,
)


def test_no_template_has_unmarked_words():
    unmarked = {}
    for template in TEMPLATES:
        html = NOT_PROSE.sub("", template.read_text("utf-8"))
        labels = re.findall(r'(?:aria-label|placeholder|alt|title)="([^"]*)"', html)
        text = " ".join([re.sub("<[^>]*>", "", html), *labels])
        if words := re.findall("[A-Za-z]+", text):
            unmarked[template.name] = words
    assert TEMPLATES
    assert not unmarked


@pytest.mark.skipif(not shutil.which("xgettext"), reason="needs GNU gettext")
def test_makemessages_finds_the_text_of_templates_python_and_scripts(tmp_path):
    for folder in ("backend", "frontend", "inference"):
        shutil.copytree(
            CHECKOUT / folder, tmp_path / folder, ignore=shutil.ignore_patterns("*.pyc")
        )
    command = ["makemessages", "--settings=oracy_backend.settings", "--locale=fr", "--no-wrap"]
    subprocess.run(
        [sys.executable, "-m", "django", *command],
        cwd=tmp_path,
        env=os.environ | {"PYTHONPATH": str(tmp_path / "frontend")},
        check=True,
    )
    locale = tmp_path / "frontend/oracy_frontend/locale"
    catalogue = (locale / "fr/LC_MESSAGES/django.po").read_text("utf-8")
    for message in (
        "Your feedback",
        "Looking at the camera",
        "Sending. Keep this page open.",
        "Nothing to do now",
        "Class name",
        "This file is empty. Choose another file.",
    ):
        assert f'msgid "{message}"' in catalogue
