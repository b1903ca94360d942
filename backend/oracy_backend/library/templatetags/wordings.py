from django import template
from django.utils.html import escape, format_html
from django.utils.safestring import SafeString, mark_safe

from oracy_inference.feedback.language.mistakes import MistakeError
from oracy_inference.feedback.language.triggers import Name
from oracy_inference.feedback.language.wordings import parse_wording

register = template.Library()


@register.filter
def readable(wording: str) -> SafeString:
    """A wording at its fullest, with each fact as a named gap instead of in brackets."""
    try:
        pieces = [piece for choice in parse_wording(wording) for piece in choice[0]]
    except MistakeError:
        return escape(wording)
    return mark_safe("".join(map(_html, pieces)))


def _html(piece: str | Name) -> SafeString:
    if isinstance(piece, Name):
        return format_html("<var>{}</var>", piece.name.replace("_", " "))
    return escape(piece)
