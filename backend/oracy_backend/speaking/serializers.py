from typing import Any

from django.urls import reverse
from rest_framework import serializers

from oracy_backend.schools.serializers import PersonNameSerializer
from oracy_backend.speaking.models import (
    Flag,
    Participant,
    PlaybackState,
    Recording,
    SpeakingSession,
    Stage,
    Upload,
)
from oracy_backend.speaking.sockets import socket_path
from oracy_backend.speaking.uploads import CHUNK_SIZE


class RecordingSerializer(serializers.ModelSerializer[Recording]):
    task = serializers.UUIDField(source="session.task_id", allow_null=True)
    recorded_by = PersonNameSerializer()
    uses_attempt = serializers.SerializerMethodField()
    flag = serializers.ChoiceField(Flag.choices, allow_blank=True)
    media_url = serializers.SerializerMethodField()
    report_url = serializers.SerializerMethodField()
    socket_url = serializers.SerializerMethodField()

    class Meta:
        model = Recording
        fields = [
            "id",
            "session",
            "task",
            "recorded_by",
            "submitted_at",
            "is_late",
            "uses_attempt",
            "stage",
            "done",
            "total",
            "refusal",
            "flag",
            "has_no_speech",
            "overall_score",
            "message",
            "can_retry",
            "duration",
            "playback_state",
            "playback_type",
            "media_url",
            "report_url",
            "socket_url",
        ]
        read_only_fields = fields

    def get_uses_attempt(self, recording: Recording) -> bool:
        return recording.uses_attempt and not recording.is_take

    def get_media_url(self, recording: Recording) -> str | None:
        is_playable = recording.playback_state == PlaybackState.READY
        return reverse("recording-media", args=[recording.id]) if is_playable else None

    def get_report_url(self, recording: Recording) -> str | None:
        has_report = recording.stage == Stage.READY and not recording.is_take
        return reverse("api:report", args=[recording.id]) if has_report else None

    def get_socket_url(self, recording: Recording) -> str:
        return socket_path(recording.id)


class ParticipantSerializer(serializers.ModelSerializer[Participant]):
    person = PersonNameSerializer()

    class Meta:
        model = Participant
        fields = ["id", "person"]


class SessionSerializer(serializers.ModelSerializer[SpeakingSession]):
    participants = ParticipantSerializer(many=True)
    recordings = RecordingSerializer(many=True)

    class Meta:
        model = SpeakingSession
        fields = ["id", "task", "created_at", "participants", "recordings"]


class ByTaskFilter(serializers.Serializer[Any]):
    task = serializers.UUIDField(required=False)


class RecordingFilter(serializers.Serializer[Any]):
    task = serializers.UUIDField(source="session__task", required=False)
    recorded_by = serializers.UUIDField(required=False)


class UploadSerializer(serializers.ModelSerializer[Upload]):
    task = serializers.UUIDField(source="task_id")
    size = serializers.IntegerField(min_value=0)
    chunk_size = serializers.SerializerMethodField(help_text="A good size for each chunk.")
    recording = serializers.UUIDField(source="part.recording_id", read_only=True, allow_null=True)

    class Meta:
        model = Upload
        fields = ["id", "task", "file_name", "size", "received", "crc32", "chunk_size", "recording"]
        read_only_fields = ["received", "crc32"]

    def get_chunk_size(self, upload: Upload) -> int:
        return CHUNK_SIZE


class FinishSerializer(serializers.Serializer[Any]):
    crc32 = serializers.IntegerField(
        min_value=0, max_value=2**32 - 1, help_text="Of the whole file, as zlib computes it."
    )
