from django.urls import path
from rest_framework.routers import SimpleRouter

from oracy_backend.assignments.api import AccommodationViewSet
from oracy_backend.library.api import PreviewViewSet, TemplateViewSet, VocabularyViewSet

router = SimpleRouter(use_regex_path=False)
router.register("library/templates", TemplateViewSet, "template")

urlpatterns = [
    *router.urls,
    path(
        "library/templates/<slug:id>/restore/",
        TemplateViewSet.as_view({"post": "restore"}),
        name="template-restore",
    ),
    path("library/preview/", PreviewViewSet.as_view({"post": "preview"}), name="template-preview"),
    path(
        "library/vocabulary/",
        VocabularyViewSet.as_view({"get": "retrieve"}),
        name="template-vocabulary",
    ),
    path(
        "people/<uuid:id>/accommodations/",
        AccommodationViewSet.as_view({"get": "retrieve", "put": "update"}),
        name="accommodations",
    ),
]
