from django.urls import path

from oracy_backend.feelings import pages

urlpatterns = [
    path("school/emotion/", pages.emotion_policy, name="emotion-policy"),
    path("school/emotion/off/", pages.turn_emotion_off, name="turn-emotion-off"),
    path("feelings/", pages.agreement, name="agreement"),
    path("recordings/<uuid:recording_id>/feeling/", pages.answer, name="answer"),
    path("recordings/<uuid:recording_id>/correction/", pages.correct, name="correct"),
]
