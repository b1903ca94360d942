from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from oracy_backend.api.base import SchoolViewSet
from oracy_backend.practice import serializers, services
from oracy_backend.practice.access import access_own_recording, access_practice, practices_for
from oracy_backend.practice.selectors import results_of, speaker_in
from oracy_backend.speaking.serializers import UploadSerializer


class PracticeViewSet(SchoolViewSet):
    serializer_class = serializers.PracticeSerializer

    def list(self, request: Request, id: UUID) -> Response:
        """The sentences of one's own recording that were chosen for practice."""
        recording = access_own_recording(self.person, id)
        return self.show_page(practices_for(self.person).filter(recording=recording))

    @extend_schema(request=serializers.ChosenMomentSerializer)
    def update(self, request: Request, id: UUID) -> Response:
        """Choose a moment that has a `sentence`. Repeating this returns the same practice."""
        recording = access_own_recording(self.person, id)
        key = self.body(serializers.ChosenMomentSerializer)["moment"]
        return self.show(services.open_practice(self.person, recording, key))


class TakeViewSet(SchoolViewSet):
    serializer_class = serializers.TakeSerializer

    def list(self, request: Request, id: UUID) -> Response:
        """Each take of a sentence with its before and after, oldest first."""
        practice = access_practice(self.person, id)
        return self.show_page(results_of(practice, speaker_in(practice.recording)))

    @extend_schema(request=serializers.TakeFileSerializer, responses={201: UploadSerializer})
    def create(self, request: Request, id: UUID) -> Response:
        """Declare a take's file. Send its chunks and finish it as any other upload."""
        practice = access_practice(self.person, id)
        fields = self.body(serializers.TakeFileSerializer)
        upload = services.start_take(self.person, practice, **fields)
        return Response(UploadSerializer(upload).data, 201)
