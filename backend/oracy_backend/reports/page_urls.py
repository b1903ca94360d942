from django.urls import path

from oracy_backend.reports import pages

urlpatterns = [
    path("recordings/<uuid:recording_id>/", pages.recording, name="recording"),
    path("recordings/<uuid:recording_id>/retry/", pages.retry, name="retry-recording"),
]
