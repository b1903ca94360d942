from django.urls import path

from oracy_backend.reports import pages

urlpatterns = [
    path("recordings/<uuid:recording_id>/", pages.recording, name="recording"),
    path(
        "recordings/<uuid:recording_id>/moments/<str:moment_key>/still.jpg",
        pages.still,
        name="moment-still",
    ),
    path("recordings/<uuid:recording_id>/retry/", pages.retry, name="retry-recording"),
]
