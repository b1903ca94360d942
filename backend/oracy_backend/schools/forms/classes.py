from typing import Any
from uuid import UUID

from django import forms
from django.core.exceptions import ValidationError
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy as _

from oracy_backend.schools.access import people_for
from oracy_backend.schools.models import Person, Role, SchoolClass
from oracy_backend.tenancy.middleware import SchoolRequest
from oracy_frontend.forms import ManyChoices, PageForm

OUT_OF_DATE = _("This list has changed. Check it and save again.")


def _read_ids(texts: list[str]) -> set[UUID]:
    try:
        return {UUID(text) for text in texts}
    except ValueError:
        raise ValidationError(OUT_OF_DATE) from None


class PeopleField(forms.Field):
    """Gives the ids that are ticked, even of people who are no longer on offer."""

    def __init__(self, people: QuerySet[Person], **options: Any) -> None:
        self.people = people
        super().__init__(widget=ManyChoices(choices=self._choices()), required=False, **options)

    def to_python(self, value: Any) -> set[UUID]:
        return _read_ids(value)

    def _choices(self) -> list[tuple[UUID, str]]:
        """Two people may share a name. Rows, not models, because a school has thousands."""
        rows = self.people.values_list("id", "given_name", "family_name", "account__sign_in_name")
        return [(id, f"{given} {family} ({username})") for id, given, family, username in rows]


class ClassForm(PageForm):
    """Cleans `teachers` and `learners` to the people newly ticked, and `leaving` to those
    unticked. Anyone who joined or left while the form was open is in none of them."""

    name = forms.CharField(label=_("Class name"))

    def __init__(self, request: SchoolRequest, school_class: SchoolClass | None = None) -> None:
        super().__init__(request, school_class)
        people = people_for(request.person)
        learners = people.filter(role=Role.LEARNER)
        self.on_offer = people if request.person.is_admin else learners
        self.lists = {"learners": PeopleField(learners, label=_("Learners"))}
        if request.person.is_admin:
            staff = people.exclude(role=Role.LEARNER)
            self.lists = {"teachers": PeopleField(staff, label=_("Teachers")), **self.lists}
        self.fields.update(self.lists)
        self.fields["ticked_at_first"] = forms.CharField(required=False, widget=forms.HiddenInput)
        if school_class:
            members = self.on_offer.filter(classes=school_class).values_list("id", flat=True)
            ids = [str(id) for id in members]
            self.initial.update(teachers=ids, learners=ids, ticked_at_first=" ".join(ids))

    def clean(self) -> None:
        if self.errors:
            return
        at_first = _read_ids(self.cleaned_data["ticked_at_first"].split())
        unticked = at_first.difference(*(self.cleaned_data[name] for name in self.lists))
        self.cleaned_data["leaving"] = self.on_offer.filter(id__in=unticked)
        for name, field in self.lists.items():
            new = self.cleaned_data[name] - at_first
            self.cleaned_data[name] = field.people.filter(id__in=new)
            if len(self.cleaned_data[name]) != len(new):
                self.add_error(name, OUT_OF_DATE)

    @property
    def members(self) -> dict[str, QuerySet[Person]]:
        return {name: self.cleaned_data[name] for name in self.lists}

    @property
    def changes(self) -> dict[str, Any]:
        return super().changes | {
            "add_members": [person for people in self.members.values() for person in people],
            "remove_members": self.cleaned_data["leaving"],
        }
