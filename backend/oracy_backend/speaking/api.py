from uuid import UUID

from drf_spectacular.types import OpenApiTypes
from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from oracy_backend.api.base import SchoolViewSet
from oracy_backend.assignments.access import access_task
from oracy_backend.speaking import access, serializers, uploads
from oracy_backend.speaking.services import retry_recording


class SessionViewSet(SchoolViewSet):
    """A learner's own sessions; for staff, those of their classes. Newest first."""

    serializer_class = serializers.SessionSerializer

    @extend_schema(parameters=[serializers.ByTaskFilter])
    def list(self, request: Request) -> Response:
        sessions = access.sessions_for(self.person)
        return self.show_page(sessions.filter(**self.query(serializers.ByTaskFilter)))

    def retrieve(self, request: Request, id: UUID) -> Response:
        return self.show(access.access_session(self.person, id))


class RecordingViewSet(SchoolViewSet):
    """Recordings, with the progress of their analysis. Newest first."""

    serializer_class = serializers.RecordingSerializer

    @extend_schema(parameters=[serializers.RecordingFilter])
    def list(self, request: Request) -> Response:
        recordings = access.recordings_for(self.person)
        return self.show_page(recordings.filter(**self.query(serializers.RecordingFilter)))

    def retrieve(self, request: Request, id: UUID) -> Response:
        return self.show(access.access_recording(self.person, id))

    @extend_schema(request=None)
    @action(["POST"], detail=True)
    def retry(self, request: Request, id: UUID) -> Response:
        """Queue again whatever failed."""
        return self.show(retry_recording(self.person, access.access_recording(self.person, id)))


class UploadViewSet(SchoolViewSet):
    serializer_class = serializers.UploadSerializer

    @extend_schema(parameters=[serializers.ByTaskFilter])
    def list(self, request: Request) -> Response:
        """One's own unfinished uploads, newest first."""
        unfinished = access.uploads_for(self.person).filter(part=None)
        return self.show_page(unfinished.filter(**self.query(serializers.ByTaskFilter)))

    def retrieve(self, request: Request, id: UUID) -> Response:
        """Where to resume: the next chunk's offset is `received`."""
        return self.show(access.access_upload(self.person, id))

    def create(self, request: Request) -> Response:
        """Declare a file."""
        fields = self.body(serializers.UploadSerializer)
        task = access_task(self.person, fields.pop("task_id"))
        return self.show(uploads.start_upload(self.person, task, **fields), 201)

    def destroy(self, request: Request, id: UUID) -> Response:
        """Give up an unfinished upload."""
        uploads.abandon_upload(access.access_upload(self.person, id))
        return Response(status=204)

    @extend_schema(request=serializers.FinishSerializer, responses=serializers.RecordingSerializer)
    @action(["POST"], detail=True)
    def finish(self, request: Request, id: UUID) -> Response:
        """Hand the file in. Repeating this returns the same recording."""
        fields = self.body(serializers.FinishSerializer)
        recording = uploads.finish_upload(self.person, id, **fields)
        return Response(serializers.RecordingSerializer(recording).data)


class ChunkViewSet(SchoolViewSet):
    serializer_class = serializers.UploadSerializer

    @extend_schema(request={"application/octet-stream": OpenApiTypes.BINARY})
    def update(self, request: Request, id: UUID, offset: int) -> Response:
        """Store the bytes that start at `offset`. Repeating a chunk is harmless."""
        return self.show(uploads.store_chunk(self.person, id, offset, request.body))
