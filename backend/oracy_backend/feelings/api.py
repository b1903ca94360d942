from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from oracy_backend.api.base import SchoolViewSet
from oracy_backend.feelings import policy, serializers, services
from oracy_backend.feelings.access import require_answerer, require_corrector
from oracy_backend.feelings.agreement import agreements
from oracy_backend.feelings.selectors import answer_of
from oracy_backend.schools.serializers import SchoolSerializer
from oracy_backend.speaking.access import access_recording
from oracy_backend.speaking.models import Recording


class PolicyViewSet(SchoolViewSet):
    serializer_class = SchoolSerializer

    @extend_schema(request=None)
    def update(self, request: Request) -> Response:
        """Turn estimates of emotion on, for recordings analysed from now. Not in the EU or EEA."""
        return self.show(policy.turn_emotion_on(self.person))

    def destroy(self, request: Request) -> Response:
        """Turn them off, and delete all that was inferred. This cannot be undone."""
        policy.turn_emotion_off(self.person)
        return Response(status=204)


class AgreementViewSet(SchoolViewSet):
    serializer_class = serializers.AgreementsSerializer

    def retrieve(self, request: Request) -> Response:
        """How often the estimates agree with learners and teachers, in one's own classes."""
        return self.show(agreements(self.person))


class AnswerViewSet(SchoolViewSet):
    serializer_class = serializers.AnswerSerializer

    def retrieve(self, request: Request, id: UUID) -> Response:
        """How the learner says it felt."""
        answer = answer_of(access_recording(self.person, id))
        return self.show(answer or {"state": None, "answered_at": None})

    def update(self, request: Request, id: UUID) -> Response:
        recording = access_recording(self.person, id)
        require_answerer(self.person, recording)
        fields = self.body(serializers.AnswerSerializer)
        return self.show(services.say_how_it_felt(self.person, recording, **fields))


class CorrectionViewSet(SchoolViewSet):
    serializer_class = serializers.TeachersWordSerializer

    def update(self, request: Request, id: UUID) -> Response:
        """Put a teacher's word in the place of one stretch of the report's `states`."""
        recording = self._recording(id)
        fields = self.body(serializers.TeachersWordSerializer)
        return self.show(services.correct_stretch(self.person, recording, **fields))

    @extend_schema(parameters=[serializers.TimeSerializer])
    def destroy(self, request: Request, id: UUID) -> Response:
        recording = self._recording(id)
        services.undo_correction(self.person, recording, **self.query(serializers.TimeSerializer))
        return Response(status=204)

    def _recording(self, id: UUID) -> Recording:
        recording = access_recording(self.person, id)
        require_corrector(self.person, recording)
        return recording
