from django.db import models

from oracy_backend.schools.models import Person, SchoolOwned


class SchoolTemplate(SchoolOwned):
    """A school's own template, or what it changed about a shipped one."""

    template_id = models.CharField(max_length=64)
    is_off = models.BooleanField(default=False)
    changes = models.JSONField(
        default=dict, help_text="The fields that differ from the shipped template, or all."
    )
    changed_by = models.ForeignKey(Person, models.SET_NULL, null=True, related_name="+")
    changed_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["created_at", "id"]
        constraints = [
            models.UniqueConstraint(fields=["school", "template_id"], name="one_template")
        ]
