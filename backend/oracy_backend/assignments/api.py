from datetime import datetime
from typing import Any
from uuid import UUID

from drf_spectacular.utils import extend_schema, extend_schema_field
from rest_framework import serializers
from rest_framework.request import Request
from rest_framework.response import Response

from oracy_backend.api.base import SchoolViewSet
from oracy_backend.assignments.access import access_task, tasks_for
from oracy_backend.assignments.accommodations import LEFT_OUT_CHOICES, accommodate, left_out_for
from oracy_backend.assignments.models import Task, TaskKind
from oracy_backend.assignments.services import delete_task, set_task, update_task
from oracy_backend.schools.access import access_class, access_learner, require_staff
from oracy_inference.schema.target_words import parse_target_words


class SchoolTimeField(serializers.DateTimeField):
    def enforce_timezone(self, value: datetime) -> datetime:
        try:
            return super().enforce_timezone(value)
        except OverflowError:  # DRF catches this only for times with an offset
            self.fail("overflow")


@extend_schema_field({"type": ["array", "string"], "items": {"type": "string"}})
class TargetWordsField(serializers.Field[str, Any, list[str], Any]):
    def to_internal_value(self, data: Any) -> str:
        entries = data if isinstance(data, list) else [data]
        text = serializers.CharField(allow_blank=True)
        return "\n".join(text.run_validation(entry) for entry in entries)

    def to_representation(self, value: str) -> list[str]:
        return list(parse_target_words(value))


class EditTaskSerializer(serializers.ModelSerializer[Task]):
    due_at = SchoolTimeField(
        required=False, allow_null=True, help_text="With no offset, in the school's time zone."
    )
    kind = serializers.ChoiceField(TaskKind.choices, required=False)
    target_words = TargetWordsField(
        required=False, help_text="Send a list, or text as the form takes it. Comes back as a list."
    )

    class Meta:
        model = Task
        fields = [
            "title",
            "instructions",
            "kind",
            "read_aloud_text",
            "target_words",
            "due_at",
            "attempt_limit",
            "is_closed",
        ]


class TaskSerializer(EditTaskSerializer):
    school_class = serializers.UUIDField(source="school_class_id")
    allow_duplicate = serializers.BooleanField(
        required=False, write_only=True, help_text="Even if an open task has this title."
    )

    class Meta(EditTaskSerializer.Meta):
        fields = [
            "id",
            "school_class",
            *EditTaskSerializer.Meta.fields,
            "created_at",
            "allow_duplicate",
        ]


class TaskFilter(serializers.Serializer[Any]):
    school_class = serializers.UUIDField(required=False)


class TaskViewSet(SchoolViewSet):
    """The tasks of one's own classes, newest first."""

    serializer_class = TaskSerializer

    @extend_schema(parameters=[TaskFilter])
    def list(self, request: Request) -> Response:
        return self.show_page(tasks_for(self.person).filter(**self.query(TaskFilter)))

    def retrieve(self, request: Request, id: UUID) -> Response:
        return self.show(access_task(self.person, id))

    def create(self, request: Request) -> Response:
        fields = self.body(TaskSerializer)
        school_class = access_class(self.person, fields.pop("school_class_id"))
        return self.show(set_task(self.person, school_class, **fields), 201)

    @extend_schema(request=EditTaskSerializer)
    def partial_update(self, request: Request, id: UUID) -> Response:
        task = access_task(self.person, id)
        return self.show(update_task(self.person, task, **self.body(EditTaskSerializer)))

    def destroy(self, request: Request, id: UUID) -> Response:
        """Only a task for which nothing was sent or is on its way. Close any other."""
        delete_task(self.person, access_task(self.person, id))
        return Response(status=204)


class AccommodationSerializer(serializers.Serializer[Any]):
    left_out = serializers.ListField(
        child=serializers.ChoiceField(LEFT_OUT_CHOICES),
        max_length=100,
        help_text="What this learner's feedback says nothing about.",
    )


class AccommodationViewSet(SchoolViewSet):
    serializer_class = AccommodationSerializer

    def retrieve(self, request: Request, id: UUID) -> Response:
        return self.show({"left_out": sorted(left_out_for(access_learner(self.person, id).id))})

    def update(self, request: Request, id: UUID) -> Response:
        """Applies to reports that are made from now on."""
        learner = access_learner(self.person, id)
        require_staff(self.person)
        return self.show(accommodate(self.person, learner, **self.body(AccommodationSerializer)))
