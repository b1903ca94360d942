from django.contrib.postgres.fields import ArrayField
from django.core.exceptions import ValidationError
from django.core.validators import MaxLengthValidator, MaxValueValidator, MinValueValidator
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from oracy_backend.schools.models import NO_NUL, Person, SchoolClass, SchoolOwned
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.target_words import TargetWordsError, parse_target_words

MAX_TEXT_LENGTH = 20_000
MAX_ATTEMPT_LIMIT = 100
DUE_YEARS = range(2000, 2200)


class TaskKind(models.TextChoices):
    OPEN_ANSWER = "open_answer", _("Open answer")
    READ_ALOUD = "read_aloud", _("Read aloud")


def validate_target_words(typed: str) -> None:
    try:
        parse_target_words(typed)
    except TargetWordsError as error:
        raise ValidationError(gettext(error.message), params=error.values) from error


class Task(SchoolOwned):
    school_class = models.ForeignKey(SchoolClass, models.PROTECT, related_name="tasks")
    title = models.CharField(max_length=200, validators=[NO_NUL])
    instructions = models.TextField(
        blank=True, validators=[NO_NUL, MaxLengthValidator(MAX_TEXT_LENGTH)]
    )
    kind = models.CharField(max_length=32, choices=TaskKind, default=TaskKind.OPEN_ANSWER)
    read_aloud_text = models.TextField(
        blank=True, validators=[NO_NUL, MaxLengthValidator(MAX_TEXT_LENGTH)]
    )
    target_words = models.TextField(
        blank=True, validators=[NO_NUL, validate_target_words], help_text="As they were typed."
    )
    due_at = models.DateTimeField(null=True, blank=True)
    attempt_limit = models.PositiveSmallIntegerField(
        null=True,
        blank=True,
        validators=[MinValueValidator(1), MaxValueValidator(MAX_ATTEMPT_LIMIT)],
    )
    is_closed = models.BooleanField(default=False, help_text="It takes no new uploads.")

    class Meta:
        ordering = ["-created_at", "id"]

    def __str__(self) -> str:
        return self.title

    def clean(self) -> None:
        if self.kind == TaskKind.READ_ALOUD and not self.read_aloud_text.strip():
            raise ValidationError({"read_aloud_text": _("Add the text that learners will read.")})
        if self.due_at and self.due_at.year not in DUE_YEARS:
            raise ValidationError({"due_at": _("Check the year of this date.")})

    @property
    def brief(self) -> Brief:
        """Only what applies to its kind: a task keeps its other fields when the kind changes."""
        if self.kind == TaskKind.READ_ALOUD:
            return Brief(self.read_aloud_text)
        topic = f"{self.title}\n{self.instructions}".strip()
        return Brief(topic=topic, target_words=parse_target_words(self.target_words))


class Accommodation(SchoolOwned):
    """What a school does differently for one learner. It holds no reason or diagnosis."""

    person = models.OneToOneField(Person, models.CASCADE, related_name="+")
    left_out = ArrayField(
        models.CharField(max_length=32), default=list, blank=True, help_text="Of `LeftOut`."
    )
