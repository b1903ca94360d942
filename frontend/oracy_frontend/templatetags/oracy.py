from django.template import Library
from django.utils.html import format_html
from django.utils.safestring import SafeString

from oracy_frontend.report.wording import clock

register = Library()
register.filter(clock)


@register.simple_tag
def icon(name: str) -> SafeString:
    """A decorative symbol from `oracy/icons.html`."""
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)
