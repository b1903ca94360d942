from typing import Any

from rest_framework import serializers

from oracy_backend.feelings.models import STATE_CHOICES
from oracy_inference.schema.media import MAX_SECONDS


class StateField(serializers.ChoiceField):
    """The database has a blank where the API has null."""

    def __init__(self, **options: Any) -> None:
        super().__init__(STATE_CHOICES, allow_null=True, **options)

    def to_representation(self, value: Any) -> Any:
        return super().to_representation(value) or None


class AnswerSerializer(serializers.Serializer[Any]):
    state = StateField(help_text="Null skips the question.")
    answered_at = serializers.DateTimeField(
        read_only=True, allow_null=True, help_text="Null until it is answered or skipped."
    )


class TimeSerializer(serializers.Serializer[Any]):
    time = serializers.FloatField(
        min_value=0, max_value=MAX_SECONDS, write_only=True, help_text="Any within the stretch."
    )


class TeachersWordSerializer(TimeSerializer):
    start = serializers.FloatField(read_only=True)
    end = serializers.FloatField(read_only=True)
    state = StateField(help_text="Null is 'cannot tell'.")


class CellSerializer(serializers.Serializer[Any]):
    said = StateField(help_text="Null where a teacher could not tell.")
    estimated = StateField(help_text="Null where the recording had no estimated state.")
    count = serializers.IntegerField()


class AgreementSerializer(serializers.Serializer[Any]):
    compared = serializers.IntegerField(help_text="Pairs with a state on both sides.")
    learners = serializers.IntegerField(help_text="Whose recordings those pairs are of.")
    agreed = serializers.IntegerField()
    agreed_by_chance = serializers.FloatField()
    share = serializers.FloatField(allow_null=True, help_text="Null while there are too few.")
    chance_share = serializers.FloatField(allow_null=True)
    table = CellSerializer(many=True)


class AgreementsSerializer(serializers.Serializer[Any]):
    answers = AgreementSerializer()
    answers_after_report = serializers.IntegerField()
    corrections = AgreementSerializer()
