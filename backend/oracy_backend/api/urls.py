from typing import Any

from django.urls import include, path, re_path
from drf_spectacular.views import SpectacularJSONAPIView
from rest_framework.routers import SimpleRouter

from oracy_backend.api.errors import unknown_address
from oracy_backend.assignments.api import TaskViewSet
from oracy_backend.feelings.api import (
    AgreementViewSet,
    AnswerViewSet,
    CorrectionViewSet,
    PolicyViewSet,
)
from oracy_backend.reports.api import ReportViewSet
from oracy_backend.schools.api import ClassViewSet, MeViewSet, PersonViewSet, TokenViewSet
from oracy_backend.speaking.api import (
    ChunkViewSet,
    RecordingViewSet,
    SessionViewSet,
    UploadViewSet,
)
from oracy_backend.tenancy.middleware import opens_own_scope

SET_OR_CLEAR: dict[str, Any] = {"put": "update", "delete": "destroy"}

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
    path("me/", MeViewSet.as_view({"get": "retrieve", "patch": "partial_update"}), name="me"),
    path("me/password/", MeViewSet.as_view({"post": "change_password"}), name="my-password"),
    path("recordings/<uuid:id>/report/", ReportViewSet.as_view({"get": "retrieve"}), name="report"),
    path(
        "recordings/<uuid:id>/feeling/",
        AnswerViewSet.as_view({"get": "retrieve", "put": "update"}),
        name="answer",
    ),
    path(
        "recordings/<uuid:id>/correction/",
        CorrectionViewSet.as_view(SET_OR_CLEAR),
        name="correction",
    ),
    path("school/emotion/", PolicyViewSet.as_view(SET_OR_CLEAR), name="emotion-policy"),
    path("agreement/", AgreementViewSet.as_view({"get": "retrieve"}), name="agreement"),
    path(
        "uploads/<uuid:id>/chunks/<int:offset>/",
        opens_own_scope(ChunkViewSet.as_view({"put": "update"})),
        name="chunk",
    ),
    path("", include("oracy_backend.library.api_urls")),
    path("", include("oracy_backend.replies.api_urls")),
    path("", include("oracy_backend.practice.api_urls")),
    path("", include("oracy_backend.progress.api_urls")),
    re_path("", unknown_address, name="unknown"),
]
