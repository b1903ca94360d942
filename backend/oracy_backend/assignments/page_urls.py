from django.urls import path

from oracy_backend.assignments import pages

urlpatterns = [
    path("classes/<uuid:class_id>/tasks/new/", pages.set_task, name="set-task"),
    path("tasks/<uuid:task_id>/edit/", pages.edit_task, name="edit-task"),
    path("tasks/<uuid:task_id>/close/", pages.close_task, {"is_closed": True}, "close-task"),
    path("tasks/<uuid:task_id>/reopen/", pages.close_task, {"is_closed": False}, "reopen-task"),
    path("tasks/<uuid:task_id>/delete/", pages.delete_task, name="delete-task"),
    path("people/<uuid:person_id>/accommodations/", pages.accommodate, name="accommodations"),
]
