from django.urls import include, path

from oracy_backend.speaking.media import recording_media
from oracy_backend.web.health import health

handler500 = "oracy_backend.api.errors.server_error"

urlpatterns = [
    path("healthz", health, name="health"),
    path("api/v1/", include("oracy_backend.api.urls")),
    path("media/recordings/<uuid:recording_id>/", recording_media, name="recording-media"),
    path("", include("oracy_frontend.urls")),
    path("", include("oracy_backend.schools.page_urls")),
    path("", include("oracy_backend.assignments.page_urls")),
    path("", include("oracy_backend.speaking.page_urls")),
    path("", include("oracy_backend.reports.page_urls")),
    path("", include("oracy_backend.feelings.page_urls")),
    path("", include("oracy_backend.library.page_urls")),
    path("", include("oracy_backend.replies.page_urls")),
    path("", include("oracy_backend.practice.page_urls")),
    path("", include("oracy_backend.progress.page_urls")),
]
