from typing import Any

from django.conf import settings
from rest_framework import serializers

from oracy_backend.progress.periods import Recent


class PeriodQuerySerializer(serializers.Serializer[Any]):
    period = serializers.ChoiceField(
        Recent.choices, required=False, help_text="Up to today. Four months, if nothing is given."
    )
    start = serializers.DateField(required=False, help_text="In the school's time zone.")
    end = serializers.DateField(required=False, help_text="Either date counts instead of `period`.")


class LanguageQuerySerializer(serializers.Serializer[Any]):
    language = serializers.ChoiceField(settings.LANGUAGES, required=False)


class LevelSerializer(serializers.Serializer[Any]):
    value = serializers.FloatField()
    low = serializers.FloatField()
    high = serializers.FloatField()


class ScoreChangeSerializer(serializers.Serializer[Any]):
    skill = serializers.CharField()
    before = LevelSerializer(allow_null=True)
    now = LevelSerializer()
    change = serializers.CharField(allow_null=True, help_text="`higher`, `same` or `lower`.")


class HabitChangeSerializer(serializers.Serializer[Any]):
    habit = serializers.CharField()
    before = serializers.FloatField(allow_null=True)
    now = serializers.FloatField()


class GrowthSerializer(serializers.Serializer[Any]):
    is_reading = serializers.BooleanField()
    recordings = serializers.IntegerField()
    averaged = serializers.IntegerField(help_text="Recordings behind `before`, and behind `now`.")
    scores = ScoreChangeSerializer(many=True)
    habits = HabitChangeSerializer(many=True)


class EntrySerializer(serializers.Serializer[Any]):
    recording = serializers.UUIDField(source="recording_id")
    submitted_at = serializers.DateTimeField(source="time")
    task_title = serializers.CharField()
    is_reading = serializers.BooleanField(source="summary.is_reading")
    scores = serializers.DictField(source="summary.scores", child=serializers.FloatField())
    score_ranges = serializers.DictField(
        source="summary.score_ranges", child=serializers.ListField(child=serializers.FloatField())
    )


class ThemeSerializer(serializers.Serializer[Any]):
    topic = serializers.CharField(source="point.topic")
    recordings = serializers.IntegerField(help_text="In how many it came up.")
    recording = serializers.UUIDField(source="entry.recording_id", help_text="The latest of them.")
    moment = serializers.CharField(source="point.key")
    title = serializers.CharField(source="point.title")
    exercise = serializers.CharField(source="point.exercise")


class LearnerProgressSerializer(serializers.Serializer[Any]):
    start = serializers.DateField(source="period.start", allow_null=True)
    end = serializers.DateField(source="period.end")
    recordings = EntrySerializer(source="entries", many=True, help_text="Oldest first.")
    left_out = serializers.IntegerField(help_text="Recordings that are flagged or have no scores.")
    speaking_seconds = serializers.FloatField()
    growth = GrowthSerializer(many=True)
    strengths = ThemeSerializer(many=True)
    next_steps = ThemeSerializer(many=True)
    gone = ThemeSerializer(many=True, help_text="Next steps that no longer come up.")


class ScoreComparisonSerializer(serializers.Serializer[Any]):
    earlier = EntrySerializer(many=True, help_text="`scores` compares with the last of these.")
    is_same_task = serializers.BooleanField()
    scores = ScoreChangeSerializer(many=True)
