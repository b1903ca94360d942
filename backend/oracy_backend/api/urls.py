from django.urls import path, re_path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from oracy_backend.api.errors import unknown_address
from oracy_backend.assignments.api import TaskViewSet
from oracy_backend.reports.api import ReportViewSet
from oracy_backend.schools.api import ClassViewSet, MeViewSet, PersonViewSet, TokenViewSet
from oracy_backend.speaking.api import (
    ChunkViewSet,
    RecordingViewSet,
    SessionViewSet,
    UploadViewSet,
)
from oracy_backend.tenancy.middleware import opens_own_scope

router = SimpleRouter(use_regex_path=False)
router.register("people", PersonViewSet, "person")
router.register("classes", ClassViewSet, "class")
router.register("tasks", TaskViewSet, "task")
router.register("sessions", SessionViewSet, "session")
router.register("recordings", RecordingViewSet, "recording")
router.register("uploads", UploadViewSet, "upload")

app_name = "api"
urlpatterns = [
    *router.urls,
    path("schema/", SpectacularJSONAPIView.as_view(), name="schema"),
    path("token/", TokenViewSet.as_view({"post": "create", "delete": "destroy"}), name="token"),
    path("me/", MeViewSet.as_view({"get": "retrieve"}), name="me"),
    path("me/password/", MeViewSet.as_view({"post": "change_password"}), name="my-password"),
    path("recordings/<uuid:id>/report/", ReportViewSet.as_view({"get": "retrieve"}), name="report"),
    path(
        "uploads/<uuid:id>/chunks/<int:offset>/",
        opens_own_scope(ChunkViewSet.as_view({"put": "update"})),
        name="chunk",
    ),
    re_path("", unknown_address, name="unknown"),
]
