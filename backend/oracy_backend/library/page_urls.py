from django.urls import path

from oracy_backend.library.pages import editing, listing, previewing

ONE = "library/templates/<slug:template_id>/"

urlpatterns = [
    path("library/", listing.library, name="library"),
    path("library/new/", editing.add, name="add-template"),
    path("library/preview/", previewing.preview, name="preview-template"),
    path(ONE, editing.edit, name="template"),
    path(f"{ONE}off/", listing.switch, {"is_off": True}, "switch-template-off"),
    path(f"{ONE}on/", listing.switch, {"is_off": False}, "switch-template-on"),
    path(f"{ONE}restore/", listing.restore, name="restore-template"),
    path(f"{ONE}delete/", listing.delete, name="delete-template"),
]
