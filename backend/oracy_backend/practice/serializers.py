from typing import Any

from rest_framework import serializers

from oracy_backend.practice.comparison import Row
from oracy_backend.practice.models import Practice
from oracy_backend.speaking.serializers import RecordingSerializer


class PracticeSerializer(serializers.ModelSerializer[Practice]):
    class Meta:
        model = Practice
        fields = ["id", "recording", "start", "end", "text", "aim"]
        read_only_fields = fields


class ChosenMomentSerializer(serializers.Serializer[Any]):
    moment = serializers.CharField(
        help_text="Its template, a hyphen, and its start in milliseconds: long-pause-12500."
    )


class TakeFileSerializer(serializers.Serializer[Any]):
    file_name = serializers.CharField(max_length=255)
    size = serializers.IntegerField(min_value=0)


class ComparedMeasureSerializer(serializers.Serializer[Row]):
    name = serializers.CharField(source="gauge.name")
    before = serializers.FloatField(allow_null=True)
    after = serializers.FloatField(allow_null=True)
    verdict = serializers.CharField()


class TakeComparisonSerializer(serializers.Serializer[Any]):
    verdict = serializers.CharField(help_text="better, same, try_again or not_measured.")
    message = serializers.CharField()
    caveat = serializers.CharField()
    measures = ComparedMeasureSerializer(source="rows", many=True)


class TakeSerializer(serializers.Serializer[Any]):
    number = serializers.IntegerField()
    recording = RecordingSerializer()
    comparison = TakeComparisonSerializer(allow_null=True, help_text="Null while it is analysed.")
