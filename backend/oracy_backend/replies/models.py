from django.db import models
from django.utils.translation import gettext_lazy as _

from oracy_backend.feelings.models import StoredEstimate
from oracy_backend.schools.models import Person, SchoolOwned
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.edits import Edit
from oracy_inference.schema.report import TeachingKind

LONGEST_MESSAGE = 500
LONGEST_CORRECTION = 2000
LONGEST_LABEL = 80


class ReplyKind(models.TextChoices):
    QUESTION = "question", _("Question")
    DISPUTE = "dispute", _("Marked as not right")
    CORRECTION = "correction", _("Correction")


class ReplyStatus(models.TextChoices):
    WAITING = "waiting"
    SEEN = "seen"  # a question or a dispute, with or without an answer
    ACCEPTED = "accepted"
    DECLINED = "declined"


class Reply(SchoolOwned):
    """Something said back to a report. The kinds share a table, as they share a teacher's list."""

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="replies")
    author = models.ForeignKey(Person, models.PROTECT, related_name="+")
    kind = models.CharField(max_length=16, choices=ReplyKind)
    text = models.TextField(blank=True, help_text="The message, or the words that were said.")
    start = models.FloatField(null=True, help_text="Null for the whole recording.")
    end = models.FloatField(null=True)

    moment = models.TextField(blank=True, help_text="The key of the moment that it is about.")
    template = models.TextField(blank=True, help_text="That moment's.")
    estimate = models.ForeignKey(
        StoredEstimate,
        models.CASCADE,
        null=True,
        related_name="+",
        help_text="An inferred moment's key must go with its estimate.",
    )

    heard = models.TextField(blank=True, help_text="The words that a correction replaces.")
    report_number = models.PositiveIntegerField(
        null=True, help_text="The report's version when this correction was accepted."
    )
    overall_before = models.FloatField(null=True, help_text="That version's overall score.")

    status = models.CharField(max_length=16, choices=ReplyStatus, default=ReplyStatus.WAITING)
    answer = models.TextField(blank=True)
    settled_by = models.ForeignKey(Person, models.PROTECT, null=True, related_name="+")
    settled_at = models.DateTimeField(null=True)

    class Meta:
        ordering = ["created_at", "id"]
        constraints = [
            models.UniqueConstraint(
                fields=["recording", "moment"],
                condition=models.Q(kind="dispute"),
                name="one_dispute",
            )
        ]
        indexes = [
            models.Index(
                fields=["school", "created_at"],
                condition=models.Q(status="waiting"),
                name="waiting_replies",
            )
        ]

    @property
    def is_waiting(self) -> bool:
        return self.status == ReplyStatus.WAITING

    @property
    def is_correction(self) -> bool:
        return self.kind == ReplyKind.CORRECTION

    @property
    def edit(self) -> Edit:
        """Of a correction."""
        assert self.start is not None
        assert self.end is not None
        return Edit(self.start, self.end, self.text)


class MarkKind(models.TextChoices):
    TEACHER_MARK = TeachingKind.TEACHER_MARK.value, _("Something to notice")
    QUESTION = TeachingKind.QUESTION.value, _("A question was asked")


class TeacherMark(SchoolOwned):
    """A teaching event that a teacher put on the timeline."""

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="teacher_marks")
    teacher = models.ForeignKey(Person, models.PROTECT, related_name="+")
    time = models.FloatField()
    kind = models.CharField(max_length=16, choices=MarkKind)
    label = models.CharField(max_length=LONGEST_LABEL)

    class Meta:
        ordering = ["time", "id"]
