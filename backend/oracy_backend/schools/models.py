import unicodedata
from typing import Any, ClassVar
from uuid import uuid4

from django.contrib.auth.base_user import AbstractBaseUser, BaseUserManager
from django.core.validators import ProhibitNullCharactersValidator, RegexValidator
from django.db import models
from django.utils.translation import gettext_lazy as _

from oracy_backend.schools.places import EU_AND_EEA, country_choices, time_zone_choices

NO_NUL = ProhibitNullCharactersValidator()


class School(models.Model):
    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    name = models.CharField(max_length=200, validators=[NO_NUL])
    country = models.CharField(max_length=2, choices=country_choices)
    time_zone = models.CharField(max_length=64, choices=time_zone_choices)
    is_sample = models.BooleanField(default=False)
    emotion_chosen = models.BooleanField(default=False, help_text="Its admin turned it on.")
    created_at = models.DateTimeField(auto_now_add=True)

    def __str__(self) -> str:
        return self.name

    @property
    def may_infer_emotion(self) -> bool:
        """Article 5(1)(f) of the EU AI Act bans it in education."""
        return self.country not in EU_AND_EEA

    @property
    def infers_emotion(self) -> bool:
        return self.emotion_chosen and self.may_infer_emotion


class SchoolOwned(models.Model):
    """A row of one school. Its migration must apply `KeepInSchool`."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    school = models.ForeignKey(School, models.CASCADE, related_name="+")
    created_at = models.DateTimeField(auto_now_add=True)

    class Meta:
        abstract = True

    def __str__(self) -> str:
        return f"{self._meta.verbose_name} {self.id}"


class SetupLink(models.Model):
    token_hash = models.CharField(max_length=64, primary_key=True)

    def __str__(self) -> str:
        return "setup link"


class AccountManager(BaseUserManager["Account"]):
    def get_by_natural_key(self, username: str | None) -> "Account":
        return self.get(sign_in_name=Account.normalize_username(username or ""))


class Account(AbstractBaseUser):
    """Only what middleware needs. The rest is in `Person`, behind row-level security."""

    id = models.UUIDField(primary_key=True, default=uuid4, editable=False)
    school = models.ForeignKey(School, models.CASCADE, related_name="+")
    sign_in_name = models.CharField(
        _("username"),
        max_length=100,
        unique=True,
        validators=[
            RegexValidator(r"^[\w.@+-]+\Z", _("Use only letters, numbers and . @ + - _ here."))
        ],
    )
    is_active = models.BooleanField(default=True)
    language = models.CharField(max_length=16, blank=True, help_text="Blank follows the browser.")

    objects: ClassVar[AccountManager] = AccountManager()

    USERNAME_FIELD = "sign_in_name"

    @classmethod
    def normalize_username(cls, username: Any) -> Any:
        return unicodedata.normalize("NFKC", username).strip().casefold()


class Role(models.TextChoices):
    ADMIN = "admin", _("Admin")
    TEACHER = "teacher", _("Teacher")
    LEARNER = "learner", _("Learner")


class Person(SchoolOwned):
    account = models.OneToOneField(Account, models.CASCADE, related_name="+")
    role = models.CharField(max_length=16, choices=Role)
    given_name = models.CharField(max_length=100, validators=[NO_NUL])
    family_name = models.CharField(max_length=100, blank=True, validators=[NO_NUL])

    class Meta:
        ordering = ["given_name", "family_name", "id"]

    def __str__(self) -> str:
        return self.full_name

    @property
    def full_name(self) -> str:
        return f"{self.given_name} {self.family_name}".strip()

    @property
    def sign_in_name(self) -> str:
        return self.account.sign_in_name

    @property
    def is_active(self) -> bool:
        return self.account.is_active

    @property
    def is_admin(self) -> bool:
        return self.role == Role.ADMIN

    @property
    def is_learner(self) -> bool:
        return self.role == Role.LEARNER

    @property
    def is_staff(self) -> bool:
        return not self.is_learner


class SchoolClass(SchoolOwned):
    name = models.CharField(max_length=100, validators=[NO_NUL])
    members: "models.ManyToManyField[Person, Membership]" = models.ManyToManyField(
        Person, through="Membership", related_name="classes"
    )

    class Meta:
        ordering = ["name", "id"]

    def __str__(self) -> str:
        return self.name

    @property
    def teachers(self) -> list[Person]:
        return [member for member in self.members.all() if member.is_staff]

    @property
    def learners(self) -> list[Person]:
        return [member for member in self.members.all() if member.is_learner]


class Membership(SchoolOwned):
    """Staff teach the classes they belong to; learners attend them."""

    school_class = models.ForeignKey(SchoolClass, models.CASCADE, related_name="+")
    person = models.ForeignKey(Person, models.CASCADE, related_name="+")

    class Meta:
        constraints = [
            models.UniqueConstraint(fields=["school_class", "person"], name="one_membership")
        ]
