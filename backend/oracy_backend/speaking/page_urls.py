from django.urls import path

from oracy_backend.speaking import pages

urlpatterns = [
    path("", pages.home, name="home"),
    path("classes/<uuid:class_id>/", pages.school_class, name="class"),
    path("tasks/<uuid:task_id>/", pages.task, name="task"),
]
