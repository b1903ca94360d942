from django.db import models

from oracy_backend.schools.models import SchoolOwned
from oracy_backend.speaking.models import Recording


class StoredSummary(SchoolOwned):
    """Of a recording's current report, whose words and stills are too much to read by the term."""

    recording = models.OneToOneField(Recording, models.CASCADE, related_name="summary")
    is_reading = models.BooleanField(help_text="As it was analysed: a task can change its kind.")
    document = models.TextField()
