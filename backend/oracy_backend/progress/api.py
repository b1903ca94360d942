from typing import Any
from uuid import UUID

from django.http import HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request
from rest_framework.response import Response

from oracy_backend.api.base import SchoolViewSet
from oracy_backend.progress import downloads, serializers
from oracy_backend.progress.access import access_reported
from oracy_backend.progress.periods import period_of
from oracy_backend.progress.selectors import comparison_of, progress_of
from oracy_backend.progress.serializers import LanguageQuerySerializer, PeriodQuerySerializer
from oracy_backend.schools.access import access_learner

A_PDF = {(200, "application/pdf"): bytes}


class ProgressViewSet(SchoolViewSet):
    serializer_class = serializers.LearnerProgressSerializer

    @extend_schema(parameters=[PeriodQuerySerializer])
    def retrieve(self, request: Request, id: UUID) -> Response:
        """A learner's progress over a period, from the recordings that one may see."""
        learner = access_learner(self.person, id)
        period = period_of(**self.query(PeriodQuerySerializer))
        return self.show(progress_of(self.person, learner, period))


class ComparisonViewSet(SchoolViewSet):
    serializer_class = serializers.ScoreComparisonSerializer

    def retrieve(self, request: Request, id: UUID) -> Response:
        """A recording's scores beside its learner's earlier work. 404 until it has a report."""
        return self.show(comparison_of(self.person, access_reported(self.person, id)))


class PdfViewSet(SchoolViewSet):
    def perform_content_negotiation(self, request: Request, force: bool = False) -> Any:
        """Bears with `Accept: application/pdf`. Errors are still JSON."""
        return super().perform_content_negotiation(request, force=True)

    @extend_schema(parameters=[PeriodQuerySerializer, LanguageQuerySerializer], responses=A_PDF)
    def of_period(self, request: Request, id: UUID) -> HttpResponse:
        """A learner's progress, for their parents. 404 if the period has no scored recording."""
        learner = access_learner(self.person, id)
        period = period_of(**self.query(PeriodQuerySerializer))
        language = self.query(LanguageQuerySerializer)
        return downloads.period_pdf(self.person, learner, period, **language)

    @extend_schema(parameters=[LanguageQuerySerializer], responses=A_PDF)
    def of_report(self, request: Request, id: UUID) -> HttpResponse:
        """One report, for the learner's parents."""
        recording = access_reported(self.person, id)
        return downloads.report_pdf(self.person, recording, **self.query(LanguageQuerySerializer))
