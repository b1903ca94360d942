from django.urls import path

from oracy_backend.practice import pages

urlpatterns = [
    path("recordings/<uuid:recording_id>/practise/", pages.practise, name="practise"),
    path("practice/<uuid:practice_id>/", pages.practice, name="practice"),
    path("takes/<uuid:take_id>/", pages.take, name="take"),
]
