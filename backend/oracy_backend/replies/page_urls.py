from django.urls import include, path

from oracy_backend.replies.pages import corrections, marks, threads

of_a_recording = [
    path("", threads.panel, name="replies"),
    path("ask/", threads.ask, name="ask-teacher"),
    path("dispute/", threads.dispute, name="dispute"),
    path("withdraw/", threads.withdraw, name="withdraw-reply"),
    path("answer/", threads.answer, name="answer-reply"),
    path("lines/", corrections.lines, name="lines"),
    path("line/", corrections.line, name="correct-line"),
    path("accept/", corrections.decide, {"accepts": True}, name="accept-correction"),
    path("decline/", corrections.decide, {"accepts": False}, name="decline-correction"),
    path("rescoring/", corrections.rescoring, name="rescoring"),
    path("mark/", marks.add_mark, name="add-mark"),
    path("mark/delete/", marks.delete_mark, name="delete-mark"),
]

urlpatterns = [
    path("replies/", threads.waiting, name="waiting-replies"),
    path("recordings/<uuid:recording_id>/replies/", include(of_a_recording)),
]
