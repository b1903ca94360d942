from uuid import UUID

import msgspec
from django.http import Http404, HttpResponse
from drf_spectacular.utils import extend_schema
from rest_framework.request import Request

from oracy_backend.api.base import SchoolViewSet
from oracy_backend.api.schema import REPORT_REFERENCE
from oracy_backend.reports.selectors import current_report
from oracy_backend.speaking.access import access_recording


class ReportViewSet(SchoolViewSet):
    @extend_schema(responses={200: REPORT_REFERENCE})
    def retrieve(self, request: Request, id: UUID) -> HttpResponse:
        """The current report, as `oracy analyze` writes it. 404 until there is one."""
        report = current_report(access_recording(self.person, id))
        if report is None:
            raise Http404
        return HttpResponse(msgspec.json.encode(report), content_type="application/json")
