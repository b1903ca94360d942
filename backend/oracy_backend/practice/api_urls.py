from django.urls import path

from oracy_backend.practice.api import PracticeViewSet, TakeViewSet

urlpatterns = [
    path(
        "recordings/<uuid:id>/practice/",
        PracticeViewSet.as_view({"get": "list", "put": "update"}),
        name="practice",
    ),
    path(
        "practice/<uuid:id>/takes/",
        TakeViewSet.as_view({"get": "list", "post": "create"}),
        name="takes",
    ),
]
