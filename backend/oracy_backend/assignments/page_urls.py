from django.urls import path

from oracy_backend.assignments import pages

urlpatterns = [
    path("classes/<uuid:class_id>/tasks/new/", pages.set_task, name="set-task"),
    path("tasks/<uuid:task_id>/edit/", pages.edit_task, name="edit-task"),
]
