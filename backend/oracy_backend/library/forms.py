"""The editor. It only reads the fields: `drafts.check` says what is wrong with them."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

from django import forms
from django.core import signing
from django.http import QueryDict
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from oracy_backend.library import offered
from oracy_backend.library.drafts import BLANK, Fields, differences, in_words
from oracy_backend.schools.models import School
from oracy_frontend.forms import Choices
from oracy_inference.feedback.checking import Mistake
from oracy_inference.feedback.templates import LONGEST, WEIGHTS

CHARACTERS_AROUND, MOST_MARKED = 60, 120
RARELY_CHANGED = ("topic", "weight", "landmarks", "lane", "practise")


@dataclass(frozen=True)
class Excerpt:
    before: str
    wrong: str
    after: str


def excerpt_of(text: str, mistake: Mistake) -> Excerpt | None:
    wrong = text[mistake.start : mistake.end]
    if not wrong.strip():
        return None
    before, after = text[: mistake.start], text[mistake.end :]
    return Excerpt(
        f"…{before[-CHARACTERS_AROUND:]}" if before[CHARACTERS_AROUND:] else before,
        f"{wrong[:MOST_MARKED]}…" if wrong[MOST_MARKED:] else wrong,
        f"{after[:CHARACTERS_AROUND]}…" if after[CHARACTERS_AROUND:] else after,
    )


class EditorField(forms.BoundField):
    form: "TemplateForm"

    @property
    def problem(self) -> str:
        mistake = self.form.mistakes.get(self.name)
        return " ".join(map(str, self.errors)) or (in_words(mistake) if mistake else "")

    @property
    def excerpt(self) -> Excerpt | None:
        mistake = self.form.mistakes.get(self.name)
        return excerpt_of(self.value() or "", mistake) if mistake and self.longest else None

    @property
    def longest(self) -> int | None:
        """Not a `maxlength`, which would cut pasted text off unseen."""
        return LONGEST.get(self.name)

    @property
    def in_words(self) -> str:
        return self._say(self.value())

    @property
    def original(self) -> str:
        """Only where the school's differs."""
        return self._say_from(self.form.originals)

    @property
    def theirs(self) -> str:
        """What somebody else saved here, while this form was open."""
        return self._say_from(self.form.theirs)

    def build_widget_attrs(self, attrs: Any, widget: Any = None) -> Any:
        described = {"aria-describedby": f"{self.auto_id}_error {self.auto_id}_helptext"}
        return attrs | described | ({"aria-invalid": "true"} if self.problem else {})

    def _say_from(self, fields: Fields) -> str:
        return self._say(fields[self.name]) if self.name in fields else ""

    def _say(self, value: object) -> str:
        if isinstance(value, bool):
            return gettext("Yes") if value else gettext("No")
        return self.form.choices.get(self.name, {}).get(value) or str(value or "—")


def _typed(label: Any, help_text: Any, rows: int = 0, **attrs: str) -> forms.CharField:
    attrs["lang"] = "en"
    widget = forms.Textarea({"rows": rows, **attrs}) if rows else forms.TextInput(attrs)
    return forms.CharField(
        label=label, help_text=help_text, widget=widget, required=False, strip=False
    )


class TemplateForm(forms.Form):
    bound_field_class = EditorField

    kind = forms.ChoiceField(label=_("Kind of feedback"), widget=Choices)
    on = forms.ChoiceField(label=_("Look for"), required=False)
    when = _typed(
        _("Only if"),
        _("Leave this empty for every time."),
        rows=2,
        spellcheck="false",
        autocapitalize="off",
    )
    title = _typed(_("Heading"), _("A few words that make sense by themselves."))
    simple = _typed(_("Simple wording"), _("Short sentences and everyday words (A2)."), rows=3)
    text = _typed(_("Fuller wording"), _("For learners who choose more detail (B1 or B2)."), rows=4)
    exercise = _typed(_("Exercise"), _("One small thing to try next."), rows=2)
    topic = forms.ChoiceField(
        label=_("Topic"), required=False, help_text=_("Accommodations leave out whole topics.")
    )
    weight = forms.TypedChoiceField(
        label=_("Importance"),
        choices=[(weight, str(weight)) for weight in WEIGHTS],
        coerce=int,
        help_text=_(
            "A report has room for only a few points. From 8 up, advice is chosen first. "
            "Up to 3, it is said only when there is nothing else."
        ),
    )
    landmarks = forms.ChoiceField(label=_("Mark on the picture"))
    lane = forms.TypedChoiceField(label=_("Small chart"), required=False, empty_value=None)
    practise = forms.BooleanField(label=_("Offer to say the sentence again"), required=False)

    def __init__(self, school: School, data: QueryDict | None = None, **options: Any) -> None:
        super().__init__(data, **options)
        self.mistakes: dict[str, Mistake] = {}
        self.originals: Fields = {}
        self.theirs: Fields = {}
        self.choices = offered.choices(school)
        for name, choices in (self.choices | self._with_blanks(school)).items():
            self.fields[name].choices = choices  # type: ignore[attr-defined]

    @property
    def typed(self) -> dict[str, Any]:
        """All the fields, with a blank for any that could not be read."""
        if not self.is_bound:
            return dict(self.initial)
        self.is_valid()
        return BLANK | self.cleaned_data

    @property
    def rarely_changed(self) -> list[forms.BoundField]:
        return [self[name] for name in RARELY_CHANGED]

    @property
    def shows_rarely_changed(self) -> bool:
        return bool({*self.errors, *self.mistakes, *self.theirs} & {*RARELY_CHANGED})

    def mark(self, mistakes: Iterable[Mistake]) -> None:
        self.mistakes = {mistake.field: mistake for mistake in mistakes}

    def compare_with(self, original: Fields, saved: Fields) -> None:
        self.originals = {name: original[name] for name in differences(saved, original)}

    def _with_blanks(self, school: School) -> dict[str, dict[Any, Any]]:
        topics = self.choices["topic"]
        by_topic: dict[str, dict[str, str]] = {}
        for name, subject in offered.subjects(school).items():
            by_topic.setdefault(topics[subject.topic], {})[name] = self.choices["on"][name]
        return {
            "on": {"": gettext("Choose…"), **by_topic},
            "topic": {"": gettext("The same as what it looks for"), **topics},
        }


def seal(template_id: str, fields: Fields) -> str:
    """The editor carries what it began with, to tell its own changes from other people's."""
    return signing.dumps(fields, salt=template_id, compress=True)


def unseal(template_id: str, sealed: str) -> Fields:
    try:
        fields: Fields = signing.loads(sealed, salt=template_id)
    except signing.BadSignature:
        return {}
    return fields
