from typing import Any

from django.urls import path

from oracy_backend.progress.api import ComparisonViewSet, PdfViewSet, ProgressViewSet

READ: dict[str, Any] = {"get": "retrieve"}

urlpatterns = [
    path("people/<uuid:id>/progress/", ProgressViewSet.as_view(READ), name="progress"),
    path(
        "people/<uuid:id>/progress/pdf/",
        PdfViewSet.as_view({"get": "of_period"}),
        name="progress-pdf",
    ),
    path("recordings/<uuid:id>/comparison/", ComparisonViewSet.as_view(READ), name="comparison"),
    path("recordings/<uuid:id>/pdf/", PdfViewSet.as_view({"get": "of_report"}), name="report-pdf"),
]
