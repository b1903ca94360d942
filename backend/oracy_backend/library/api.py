from dataclasses import replace

from django.utils.translation import gettext
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from oracy_backend.api.base import SchoolViewSet
from oracy_backend.library import offered, serializers, services
from oracy_backend.library.access import access_entry, entries_for
from oracy_backend.library.drafts import MistakesError, check
from oracy_backend.library.filters import filter_entries
from oracy_backend.library.previews import recent_recordings, try_template
from oracy_backend.library.selectors import Entry
from oracy_backend.replies.selectors import disputes_by_template
from oracy_backend.schools.access import require_admin, require_staff
from oracy_backend.speaking.access import access_recording
from oracy_inference.feedback.vocabulary import FUNCTIONS


class TemplateViewSet(SchoolViewSet):
    """The school's feedback templates. A change applies to reports that are made afterwards."""

    serializer_class = serializers.TemplateSerializer
    lookup_value_converter = "slug"

    @extend_schema(parameters=[serializers.TemplateFilter])
    def list(self, request: Request) -> Response:
        entries, disputes = entries_for(self.person).values(), disputes_by_template()
        found = filter_entries(entries, disputes, **self.query(serializers.TemplateFilter))
        return self.show_page([serializers.describe(entry, disputes) for entry in found])

    def retrieve(self, request: Request, id: str) -> Response:
        return self._show(access_entry(self.person, id))

    @extend_schema(request=serializers.TemplateFieldsSerializer)
    def create(self, request: Request) -> Response:
        """With 400, the error's `mistakes` say which characters are wrong."""
        require_admin(self.person)
        fields = self.body(serializers.TemplateFieldsSerializer)
        return self._show(services.add_template(self.person, fields), 201)

    @extend_schema(request=serializers.TemplateChangeSerializer)
    def partial_update(self, request: Request, id: str) -> Response:
        """Reword it, or switch it off or on. With 400, the error has `mistakes`."""
        require_admin(self.person)
        entry = access_entry(self.person, id)
        changes = self.body(serializers.TemplateChangeSerializer)
        is_off, revision = changes.pop("is_off", None), changes.pop("revision", None)
        if changes:
            entry = services.change_template(self.person, id, changes, revision)
        if is_off is not None:
            entry = services.switch_template(self.person, id, is_off=is_off)
        return self._show(entry)

    @extend_schema(parameters=[serializers.RevisionSerializer])
    def destroy(self, request: Request, id: str) -> Response:
        """Only one of the school's own."""
        services.delete_template(self.person, id, **self.query(serializers.RevisionSerializer))
        return Response(status=204)

    @extend_schema(request=serializers.RevisionSerializer)
    def restore(self, request: Request, id: str) -> Response:
        """Take a shipped template back to the original."""
        require_admin(self.person)
        expected = self.body(serializers.RevisionSerializer)
        return self._show(services.restore_template(self.person, id, **expected))

    def handle_exception(self, exc: Exception) -> Response:
        response = super().handle_exception(exc)
        if isinstance(exc, MistakesError):
            mistakes = serializers.MistakeSerializer(exc.mistakes, many=True)
            response.data["error"]["mistakes"] = mistakes.data
        return response

    def _show(self, entry: Entry, status: int = 200) -> Response:
        return self.show(serializers.describe(entry, disputes_by_template()), status)


class PreviewViewSet(SchoolViewSet):
    serializer_class = serializers.PreviewSerializer

    @extend_schema(request=serializers.DraftSerializer, responses=serializers.PreviewSerializer)
    def preview(self, request: Request) -> Response:
        """Check a draft, and try it on recordings that one may see. Nothing is saved."""
        viewer = self.person
        require_staff(viewer)
        sent = self.body(serializers.DraftSerializer)
        saved = access_entry(viewer, sent["template"]).fields if "template" in sent else {}
        asked = [access_recording(viewer, sent["recording"])] if "recording" in sent else None
        draft = check(sent.get("template", "preview"), saved | sent, viewer.school)
        if draft.template is None:
            return self.show({"mistakes": draft.mistakes, "trials": []})
        trials = try_template(viewer, draft.template, asked or recent_recordings(viewer))
        return self.show({"mistakes": [], "trials": trials})


class VocabularyViewSet(SchoolViewSet):
    serializer_class = serializers.VocabularySerializer

    def retrieve(self, request: Request) -> Response:
        """What a template can be on, and the facts and functions that it can use."""
        require_staff(self.person)
        school = self.person.school
        facts = offered.facts(school)
        vocabulary = {
            "choices": {
                field: {value: name for value, name in choices.items() if value}
                for field, choices in offered.choices(school).items()
            },
            "facts": {name: replace(f, meaning=gettext(f.meaning)) for name, f in facts.items()},
            "functions": {
                name: replace(function, meaning=gettext(function.meaning))
                for name, function in FUNCTIONS.items()
            },
        }
        return self.show(vocabulary)
