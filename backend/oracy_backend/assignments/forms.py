from django import forms
from django.utils.text import format_lazy
from django.utils.translation import gettext_lazy as _

from oracy_backend.assignments.accommodations import LEFT_OUT_CHOICES
from oracy_backend.assignments.models import MAX_ATTEMPT_LIMIT, TaskKind
from oracy_frontend.forms import Choices, PageForm
from oracy_inference.schema.target_words import MOST_TARGETS, MOST_WORDS_IN_TARGET


class TaskForm(PageForm):
    title = forms.CharField(label=_("Title"))
    kind = forms.ChoiceField(
        label=_("Kind of task"),
        choices=TaskKind.choices,
        initial=TaskKind.OPEN_ANSWER,
        widget=Choices,
    )
    instructions = forms.CharField(
        label=_("Instructions"),
        required=False,
        widget=forms.Textarea({"rows": 3}),
        help_text=_("Say what to talk about, and for how long."),
    )
    read_aloud_text = forms.CharField(
        label=_("Text to read aloud"), required=False, widget=forms.Textarea({"rows": 6})
    )
    target_words = forms.CharField(
        label=_("Target words"),
        required=False,
        widget=forms.Textarea({"rows": 2, "lang": "en"}),
        help_text=format_lazy(
            _(
                "Words or phrases for learners to use, with commas or new lines between them. "
                "Up to {most}, of at most {words} words each."
            ),
            most=MOST_TARGETS,
            words=MOST_WORDS_IN_TARGET,
        ),
    )
    due_at = forms.DateTimeField(
        label=_("Due"),
        required=False,
        widget=forms.DateTimeInput({"type": "datetime-local"}, format="%Y-%m-%dT%H:%M"),
        help_text=_("Learners can still send work after this. It is marked as late."),
    )
    attempt_limit = forms.IntegerField(
        label=_("Attempts"),
        required=False,
        min_value=1,
        max_value=MAX_ATTEMPT_LIMIT,
        help_text=_("Leave this empty for no limit."),
    )


class NewTaskForm(TaskForm):
    allow_duplicate = forms.BooleanField(
        label=_("Set a second task with this title"), required=False
    )

    @property
    def may_be_duplicate(self) -> bool:
        return self.has_error("title", "duplicate") or bool(self["allow_duplicate"].value())


class AccommodationForm(forms.Form):
    """Only boxes are ticked, so no page shows its errors."""

    left_out = forms.MultipleChoiceField(choices=LEFT_OUT_CHOICES, required=False)
    shown = forms.MultipleChoiceField(choices=LEFT_OUT_CHOICES, required=False)
