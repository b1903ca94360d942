import gettext
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from django.utils.translation import to_locale

from oracy_frontend.assets import PACKAGE_FOLDER
from oracy_frontend.languages import ENGLISH, LANGUAGES
from oracy_frontend.standalone import render_report_page
from tests.frontend.reports import evidence_report

CHECKOUT = Path(__file__).parents[2]
TEMPLATES = sorted((PACKAGE_FOLDER / "templates").rglob("*.html"))
NOT_PROSE = re.compile(
    r"{% blocktranslate.*?{% endblocktranslate %}|{% block (width|attributes) %}.*?{% endblock %}"
    r"|{#.*?#}|<code\b.*?</code>|{%.*?%}|{{.*?}}|\bOracy\b",
    re.DOTALL,
)
LOCALES = [to_locale(code) for code, _ in LANGUAGES if code != ENGLISH]
# Placeholders, tags, code, and calls in the language of triggers.
KEPT_AS_IT_IS = re.compile(r"%(?:\(\w+\))?[sd%]|{\w+}|<code>.*?</code>|</?\w+>|\b[a-z]+\(")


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


def messages_in(compiled):
    with compiled.open("rb") as file:
        messages = gettext.GNUTranslations(file)._catalog
    return {key: text for key, text in messages.items() if key}


def compiled_in(package, locale):
    return package / "locale" / locale / "LC_MESSAGES/django.mo"


@pytest.fixture(scope="module")
def fresh_package(tmp_path_factory):
    """The frontend in a copy of the checkout, after `make translations` there."""
    if not shutil.which("xgettext"):
        pytest.skip("needs GNU gettext")
    copy = tmp_path_factory.mktemp("checkout")
    not_source = shutil.ignore_patterns("*.pyc", "*.mo", "*.onnx", "*.safetensors")
    for folder in ("backend", "cli", "frontend", "inference", "workers"):
        shutil.copytree(CHECKOUT / folder, copy / folder, ignore=not_source)
    subprocess.run(
        ["make", "-f", CHECKOUT / "Makefile", "translations", f"BIN={Path(sys.executable).parent}"],
        cwd=copy,
        env=os.environ | {"PYTHONPATH": str(copy / "frontend")},
        check=True,
    )
    return copy / "frontend/oracy_frontend"


@pytest.mark.parametrize("locale", LOCALES)
def test_every_message_in_the_source_is_translated(fresh_package, locale):
    catalogue = compiled_in(fresh_package, locale).with_suffix(".po")
    for state in ("--untranslated", "--only-fuzzy"):
        assert not subprocess.check_output(["msgattrib", state, catalogue], text=True)
    assert "no person has checked it" in catalogue.read_text("utf-8").partition("msgid")[0]


@pytest.mark.parametrize("locale", LOCALES)
def test_the_compiled_catalogue_is_up_to_date(fresh_package, locale):
    shipped = messages_in(compiled_in(PACKAGE_FOLDER, locale))
    assert shipped == messages_in(compiled_in(fresh_package, locale)), "Run `make translations`"
    assert shipped.keys() >= {
        "Your feedback",  # a template
        "Sending. Keep this page open.",  # for a script
        "Class name",  # the backend
        "This file is empty. Choose another file.",  # inference
        "A smile",  # inference, through `gettext_noop as _`
    }


@pytest.mark.parametrize("locale", LOCALES)
def test_translations_keep_placeholders_and_markup(locale):
    """`msgfmt` checks the placeholders of plurals, whose English a compiled file half drops."""
    for english, text in messages_in(compiled_in(PACKAGE_FOLDER, locale)).items():
        if isinstance(english, str):
            assert sorted(KEPT_AS_IT_IS.findall(text)) == sorted(KEPT_AS_IT_IS.findall(english))
            assert '"' in english or '"' not in text  # it would end an attribute


@pytest.mark.parametrize(
    ("language", "words"),
    [("es", "Ninguna persona la revisó"), ("zh-hans", "未经人工校对")],
)
def test_a_translated_file_says_that_a_machine_made_it(language, words):
    page = render_report_page(evidence_report(), "Sample", None, language)
    assert f'<html lang="{language}"' in page
    assert words in page
    assert "<code>--language</code>" in page


@pytest.mark.parametrize("language", [None, ENGLISH])
def test_an_english_file_has_no_such_notice(language):
    assert "A machine made" not in render_report_page(evidence_report(), "Sample", None, language)
