import msgspec
from django.db import models

from oracy_backend.schools.models import Person, SchoolOwned
from oracy_backend.speaking.models import Participant, Recording, Segment
from oracy_inference.schema.estimate import Estimate
from oracy_inference.schema.report import StateName

STATE_CHOICES = [(state.value, state.value) for state in StateName]


class StoredCues(SchoolOwned):
    """One segment's cues, until the report is made.

    They are small, and here the transaction that turns emotion off can delete them.
    """

    segment = models.OneToOneField(Segment, models.CASCADE, related_name="+")
    data = models.BinaryField(
        null=True, help_text="SegmentCues, or null if perceiving them failed."
    )


class StoredEstimate(SchoolOwned):
    """All that was inferred for a participant's current report. It is merged in when read."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="estimate")
    recording = models.ForeignKey(Recording, models.CASCADE, related_name="+")
    document = models.TextField()
    main_state = models.CharField(
        max_length=16, choices=STATE_CHOICES, blank=True, help_text="The one that lasted longest."
    )
    baseline = models.BinaryField(null=True, help_text="This recording's share of the person's.")

    @property
    def estimate(self) -> Estimate:
        return msgspec.json.decode(self.document, type=Estimate)


class Answer(SchoolOwned):
    """How a learner says it felt."""

    participant = models.OneToOneField(Participant, models.CASCADE, related_name="answer")
    state = models.CharField(
        max_length=16, choices=STATE_CHOICES, blank=True, help_text="Blank if they skipped."
    )
    answered_at = models.DateTimeField()


class StoredCorrection(SchoolOwned):
    """A teacher's word on one stretch of an estimate."""

    participant = models.ForeignKey(Participant, models.CASCADE, related_name="corrections")
    teacher = models.ForeignKey(Person, models.PROTECT, related_name="+")
    start = models.FloatField()
    end = models.FloatField()
    state = models.CharField(
        max_length=16, choices=STATE_CHOICES, blank=True, help_text="Blank for 'cannot tell'."
    )
    estimated = models.CharField(max_length=16, choices=STATE_CHOICES)

    class Meta:
        ordering = ["start"]
        constraints = [
            models.UniqueConstraint(fields=["participant", "start"], name="one_correction")
        ]
