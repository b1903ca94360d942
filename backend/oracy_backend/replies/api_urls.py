from typing import Any

from django.urls import path
from rest_framework.routers import SimpleRouter

from oracy_backend.replies.api import (
    LineViewSet,
    MarkViewSet,
    NewReplyViewSet,
    ReplyViewSet,
    RescoringViewSet,
)

LIST_OR_ADD: dict[str, Any] = {"get": "list", "post": "create"}
RECORDING = "recordings/<uuid:id>/"

router = SimpleRouter(use_regex_path=False)
router.register("replies", ReplyViewSet, "reply")

urlpatterns = [
    *router.urls,
    path(f"{RECORDING}questions/", NewReplyViewSet.as_view({"post": "ask"}), name="questions"),
    path(f"{RECORDING}disputes/", NewReplyViewSet.as_view({"post": "dispute"}), name="disputes"),
    path(f"{RECORDING}lines/", LineViewSet.as_view(LIST_OR_ADD), name="lines"),
    path(
        f"{RECORDING}rescoring/",
        RescoringViewSet.as_view({"get": "retrieve", "post": "retry"}),
        name="rescoring",
    ),
    path(f"{RECORDING}marks/", MarkViewSet.as_view(LIST_OR_ADD), name="marks"),
    path(
        f"{RECORDING}marks/<uuid:mark_id>/", MarkViewSet.as_view({"delete": "destroy"}), name="mark"
    ),
]
