from uuid import UUID

from drf_spectacular.utils import extend_schema
from rest_framework.decorators import action
from rest_framework.request import Request
from rest_framework.response import Response

from oracy_backend.api.base import SchoolViewSet
from oracy_backend.feelings.access import require_corrector
from oracy_backend.replies import corrections, serializers, services
from oracy_backend.replies.access import access_reply, replies_for, require_speaker
from oracy_backend.replies.lines import lines_of
from oracy_backend.replies.models import Reply
from oracy_backend.replies.selectors import rescoring_of
from oracy_backend.speaking.access import access_recording
from oracy_backend.speaking.models import Recording

CREATED_REPLY = {201: serializers.ReplySerializer}


class ReplyViewSet(SchoolViewSet):
    """Questions, disputes and corrections of the recordings that one sees. Oldest first."""

    serializer_class = serializers.ReplySerializer

    @extend_schema(parameters=[serializers.ReplyFilter])
    def list(self, request: Request) -> Response:
        replies = replies_for(self.person)
        return self.show_page(replies.filter(**self.query(serializers.ReplyFilter)))

    def retrieve(self, request: Request, id: UUID) -> Response:
        return self.show(access_reply(self.person, id))

    def destroy(self, request: Request, id: UUID) -> Response:
        """Take it back: a dispute at any time, and the others while they wait."""
        services.withdraw_reply(self.person, access_reply(self.person, id))
        return Response(status=204)

    @extend_schema(request=serializers.ReplyAnswerSerializer)
    @action(["POST"], detail=True)
    def answer(self, request: Request, id: UUID) -> Response:
        """Answer a question or a dispute. With no words, it is marked as seen."""
        reply, fields = self._to_settle(id), self.body(serializers.ReplyAnswerSerializer)
        return self.show(services.answer_reply(self.person, reply, **fields))

    @extend_schema(request=serializers.CorrectedTextSerializer)
    @action(["POST"], detail=True)
    def accept(self, request: Request, id: UUID) -> Response:
        """Accept a correction with the `text` that one saw. Returns the one that now counts."""
        reply, fields = self._to_settle(id), self.body(serializers.CorrectedTextSerializer)
        return self.show(corrections.accept_correction(self.person, reply, **fields))

    @extend_schema(request=serializers.CorrectedTextSerializer)
    @action(["POST"], detail=True)
    def decline(self, request: Request, id: UUID) -> Response:
        """Decline a correction, if it still has the `text` that one saw."""
        reply, fields = self._to_settle(id), self.body(serializers.CorrectedTextSerializer)
        return self.show(corrections.decline_correction(self.person, reply, **fields))

    def _to_settle(self, id: UUID) -> Reply:
        reply = access_reply(self.person, id)
        require_corrector(self.person, reply.recording)
        return reply


class NewReplyViewSet(SchoolViewSet):
    serializer_class = serializers.ReplySerializer

    @extend_schema(request=serializers.QuestionSerializer, responses=CREATED_REPLY)
    def ask(self, request: Request, id: UUID) -> Response:
        """Ask the teacher to look."""
        recording, fields = self._own(id), self.body(serializers.QuestionSerializer)
        return self.show(services.ask_teacher(self.person, recording, **fields), 201)

    @extend_schema(request=serializers.DisputeSerializer, responses=CREATED_REPLY)
    def dispute(self, request: Request, id: UUID) -> Response:
        """Mark a moment as not right."""
        recording, fields = self._own(id), self.body(serializers.DisputeSerializer)
        return self.show(services.dispute_moment(self.person, recording, **fields), 201)

    def _own(self, id: UUID) -> Recording:
        recording = access_recording(self.person, id)
        require_speaker(self.person, recording)
        return recording


class LineViewSet(SchoolViewSet):
    serializer_class = serializers.LineSerializer

    def list(self, request: Request, id: UUID) -> Response:
        """The transcript in lines, with every accepted correction."""
        return self.show_page(lines_of(access_recording(self.person, id)))

    @extend_schema(responses=CREATED_REPLY)
    def create(self, request: Request, id: UUID) -> Response:
        """Correct a line. A learner's correction waits, and a teacher's counts at once."""
        recording = access_recording(self.person, id)
        fields = self.body(serializers.LineSerializer)
        reply = corrections.correct_line(self.person, recording, **fields)
        return Response(serializers.ReplySerializer(reply).data, 201)


class RescoringViewSet(SchoolViewSet):
    serializer_class = serializers.RescoringSerializer

    def retrieve(self, request: Request, id: UUID) -> Response:
        """Whether the report holds the accepted corrections yet."""
        return self.show(rescoring_of(access_recording(self.person, id)))

    @extend_schema(request=None)
    def retry(self, request: Request, id: UUID) -> Response:
        """Try again after it failed."""
        corrections.retry_rescoring(access_recording(self.person, id))
        return self.retrieve(request, id)


class MarkViewSet(SchoolViewSet):
    """What teachers put on a recording's timeline."""

    serializer_class = serializers.TeacherMarkSerializer

    def list(self, request: Request, id: UUID) -> Response:
        return self.show_page(access_recording(self.person, id).teacher_marks.all())

    def create(self, request: Request, id: UUID) -> Response:
        recording = access_recording(self.person, id)
        require_corrector(self.person, recording)
        fields = self.body(serializers.TeacherMarkSerializer)
        return self.show(services.add_mark(self.person, recording, **fields), 201)

    def destroy(self, request: Request, id: UUID, mark_id: UUID) -> Response:
        services.delete_mark(self.person, access_recording(self.person, id), mark_id)
        return Response(status=204)
