from django.urls import path

from oracy_backend.assignments.api import AccommodationViewSet

urlpatterns = [
    path(
        "people/<uuid:id>/accommodations/",
        AccommodationViewSet.as_view({"get": "retrieve", "put": "update"}),
        name="accommodations",
    ),
]
