from django.db import models

from oracy_backend.schools.models import SchoolOwned
from oracy_backend.speaking.models import Participant


class ReportVersion(SchoolOwned):
    """A participant's current report is the version with the highest number.

    It holds nothing inferred, so that an estimate can be deleted without it.
    """

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="report_versions")
    number = models.PositiveIntegerField()
    # Text, because jsonb would reorder the keys.
    document = models.TextField()

    class Meta:
        ordering = ["-number"]
        constraints = [
            models.UniqueConstraint(fields=["participant", "number"], name="one_report_version")
        ]
