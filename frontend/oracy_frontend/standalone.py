"""A report as one HTML file that opens from disk, with no server and no database."""

import re
from base64 import b64encode

from django.conf import settings
from django.template import Context, Engine

from oracy_frontend.assets import PACKAGE_FOLDER, PLOTLY_SCRIPT, STATIC_FOLDER
from oracy_frontend.report.context import report_context
from oracy_inference.schema.report import Report

STYLE_SHEETS = ("tokens", "base", "components", "report", "assessment", "feelings")
RELATIVE_IMPORT = re.compile(r'^(import .* from )"\./([\w-]+\.js)"', re.MULTILINE)


def render_report_page(report: Report, title: str, media_href: str | None) -> str:
    """`media_href` is the recording's URL as seen from the page, or None for no player."""
    if not settings.configured:
        settings.configure(USE_I18N=False)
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
        "logo": _data_url("image/svg+xml", _static_text("logo.svg")),
        "styles": "".join(_static_text(f"css/{name}.css") for name in STYLE_SHEETS),
        "script": _module_with_imports("report.js"),
        "plotly": PLOTLY_SCRIPT.read_text("utf-8") if context["chart"] else "",
    }
    return engine.get_template("report/standalone.html").render(Context(context))


def _static_text(name: str) -> str:
    return (STATIC_FOLDER / name).read_text("utf-8")


def _data_url(content_type: str, text: str) -> str:
    return f"data:{content_type};base64,{b64encode(text.encode()).decode()}"


def _module_with_imports(name: str) -> str:
    """Browsers refuse to import from file://, so each import carries its module's text."""

    def embed(match: re.Match[str]) -> str:
        return f'{match[1]}"{_data_url("text/javascript", _module_with_imports(match[2]))}"'

    return RELATIVE_IMPORT.sub(embed, _static_text(f"js/{name}"))
