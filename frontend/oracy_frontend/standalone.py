"""A report as one HTML file that opens from disk, with no server and no database."""

import re

import django
from django.conf import settings
from django.template import Context, Engine
from django.utils import translation

from oracy_frontend.assets import PACKAGE_FOLDER, PLOTLY_SCRIPT, STATIC_FOLDER
from oracy_frontend.report.context import report_context
from oracy_frontend.templatetags.oracy import data_url
from oracy_inference.schema.report import Report

STYLE_SHEETS = (
    "tokens",
    "base",
    "components",
    "report",
    "moments",
    "assessment",
    "feelings",
    "languages",
)
RELATIVE_IMPORT = re.compile(r'^(import .* from )"\./([\w-]+\.js)"', re.MULTILINE)


def render_report_page(
    report: Report, title: str, media_href: str | None, language: str | None = None
) -> str:
    """`media_href` is the recording's URL as seen from the page, or None for no player.

    `language` is the interface's, such as "es" or "zh-hans". Feedback stays in English.
    """
    set_up_django()
    with translation.override(language):
        return _render(report, title, media_href)


def set_up_django() -> None:
    """Just enough of it to translate, unless the backend has set it up."""
    if not settings.configured:
        settings.configure(LOCALE_PATHS=[PACKAGE_FOLDER / "locale"], LOGGING_CONFIG=None)
        django.setup()


def _render(report: Report, title: str, media_href: str | None) -> str:
    engine = Engine(
        dirs=[str(PACKAGE_FOLDER / "templates")],
        libraries={
            "i18n": "django.templatetags.i18n",
            "oracy": "oracy_frontend.templatetags.oracy",
        },
    )
    context = report_context(report)
    context |= {
        "title": title,
        "media_href": media_href,
        "logo": data_url(_static_text("logo.svg").encode(), "image/svg+xml"),
        "styles": "".join(_static_text(f"css/{name}.css") for name in STYLE_SHEETS),
        "script": _module_with_imports("report.js"),
        "plotly": PLOTLY_SCRIPT.read_text("utf-8") if context["chart"] else "",
    }
    return engine.get_template("report/standalone.html").render(Context(context))


def _static_text(name: str) -> str:
    return (STATIC_FOLDER / name).read_text("utf-8")


def _module_with_imports(name: str) -> str:
    """Browsers refuse to import from file://, so each import carries its module's text."""

    def embed(match: re.Match[str]) -> str:
        url = data_url(_module_with_imports(match[2]).encode(), "text/javascript")
        return f'{match[1]}"{url}"'

    return RELATIVE_IMPORT.sub(embed, _static_text(f"js/{name}"))
