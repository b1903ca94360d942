"""The person's page belongs to `schools`, which knows nothing of this app."""

from django import template

from oracy_backend.assignments.accommodations import NAMES_AND_EXAMPLES, left_out_for
from oracy_backend.schools.models import Person

register = template.Library()


@register.inclusion_tag("library/accommodations.html")
def accommodation_form(learner: Person) -> dict[str, object]:
    return {"learner": learner, "parts": NAMES_AND_EXAMPLES, "left_out": left_out_for(learner.id)}
