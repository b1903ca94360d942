from django.db import models

from oracy_backend.schools.models import SchoolOwned
from oracy_backend.speaking.models import Recording, SpeakingSession
from oracy_inference.schema.report import Sentence


class Practice(SchoolOwned):
    """One sentence of a recording, which its learner has chosen to say again.

    It outlives its moment, and holds neither that moment's text nor its template's name: either
    could tell what was inferred.
    """

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="+")
    moment_start = models.FloatField()
    aim = models.CharField(max_length=16, help_text="What is compared.")
    start = models.FloatField()
    end = models.FloatField()
    text = models.TextField()

    class Meta:
        ordering = ["start", "id"]

    @property
    def sentence(self) -> Sentence:
        return Sentence(self.start, self.end, self.text)


class Take(SchoolOwned):
    """Its session has no task, and gets a recording when the upload is finished."""

    practice = models.ForeignKey(Practice, models.CASCADE, related_name="takes")
    session = models.OneToOneField(SpeakingSession, models.CASCADE, related_name="take")
