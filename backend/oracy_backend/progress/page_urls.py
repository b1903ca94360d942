from django.urls import path

from oracy_backend.progress import pages

urlpatterns = [
    path("people/<uuid:person_id>/progress/", pages.progress, name="progress"),
    path("people/<uuid:person_id>/progress/pdf/", pages.progress_pdf, name="progress-pdf"),
    path("recordings/<uuid:recording_id>/pdf/", pages.report_pdf, name="report-pdf"),
]
