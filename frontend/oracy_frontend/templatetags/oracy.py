from base64 import b64encode
from datetime import datetime

from django.template import Library
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.html import format_html
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _

from oracy_frontend.report.playing import played_span
from oracy_frontend.report.wording import clock, length_in_words, percent

register = Library()
register.filter(clock)
register.filter(length_in_words)
register.filter(percent)
register.filter(played_span)


@register.simple_tag
def icon(name: str) -> SafeString:
    """A decorative symbol from `oracy/icons.html`."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.filter(expects_localtime=True)
def when(time: datetime) -> str:
    """A day and a time in the school's zone, with the year only where it is not this one."""
    if time.year == timezone.localdate().year:
        # Translators: a date format, in the letters of Django's `date` filter.
        return date_format(time, _("D j M, H:i"))
    # Translators: a date format, in the letters of Django's `date` filter.
    return date_format(time, _("j M Y, H:i"))


@register.filter
def data_url(content: bytes, content_type: str) -> str:
    return f"data:{content_type};base64,{b64encode(content).decode()}"


@register.filter
def is_past(time: datetime) -> bool:
    return time < timezone.now()
