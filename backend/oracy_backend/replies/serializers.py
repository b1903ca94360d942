from typing import Any

from rest_framework import serializers

from oracy_backend.replies.models import (
    LONGEST_CORRECTION,
    LONGEST_LABEL,
    LONGEST_MESSAGE,
    MarkKind,
    ReplyKind,
    ReplyStatus,
)
from oracy_backend.replies.selectors import RescoringState
from oracy_inference.schema.media import MAX_SECONDS


def _time() -> serializers.FloatField:
    return serializers.FloatField(min_value=0, max_value=MAX_SECONDS + 1)


def _message() -> serializers.CharField:
    return serializers.CharField(max_length=LONGEST_MESSAGE, allow_blank=True, required=False)


class ReplySerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField()
    recording = serializers.UUIDField(source="recording_id")
    author = serializers.UUIDField(source="author_id")
    created_at = serializers.DateTimeField()
    kind = serializers.ChoiceField(ReplyKind.choices)
    start = serializers.FloatField(allow_null=True, help_text="Null for the whole recording.")
    end = serializers.FloatField(allow_null=True)
    moment = serializers.CharField(help_text="The key of the moment that it is about, or empty.")
    text = serializers.CharField(help_text="The message, or the words that were said.")
    heard = serializers.CharField(help_text="The words that a correction replaces.")
    status = serializers.ChoiceField(ReplyStatus.choices)
    answer = serializers.CharField()
    settled_by = serializers.UUIDField(source="settled_by_id", allow_null=True)
    settled_at = serializers.DateTimeField(allow_null=True)


class ReplyFilter(serializers.Serializer[Any]):
    recording = serializers.UUIDField(required=False)
    kind = serializers.ChoiceField(ReplyKind.choices, required=False)
    status = serializers.ChoiceField(ReplyStatus.choices, required=False)


class QuestionSerializer(serializers.Serializer[Any]):
    moment = serializers.CharField(
        required=False, allow_blank=True, help_text="A moment's key. Without, the whole recording."
    )
    text = _message()


class DisputeSerializer(serializers.Serializer[Any]):
    moment = serializers.CharField(help_text="Its template, a hyphen, and its start in ms.")
    text = _message()


class ReplyAnswerSerializer(serializers.Serializer[Any]):
    answer = _message()


class CorrectedTextSerializer(serializers.Serializer[Any]):
    text = serializers.CharField(max_length=LONGEST_CORRECTION, allow_blank=True)


class LineSerializer(CorrectedTextSerializer):
    start = _time()
    end = _time()
    waiting = ReplySerializer(read_only=True, allow_null=True)


class RescoringSerializer(serializers.Serializer[Any]):
    state = serializers.CharField(help_text=f"One of: {', '.join(RescoringState)}.")
    report_number = serializers.IntegerField(help_text="Of the current version of the report.")
    overall_before = serializers.FloatField(allow_null=True, help_text="Before any correction.")
    overall = serializers.FloatField(allow_null=True)


class TeacherMarkSerializer(serializers.Serializer[Any]):
    id = serializers.UUIDField(read_only=True)
    teacher = serializers.UUIDField(source="teacher_id", read_only=True)
    time = _time()
    kind = serializers.ChoiceField(MarkKind.choices, required=False)
    label = serializers.CharField(max_length=LONGEST_LABEL)  # type: ignore[assignment]
