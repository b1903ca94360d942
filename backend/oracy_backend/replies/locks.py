from django.http import Http404
from django.utils.translation import gettext as _

from oracy_backend.errors import ConflictError
from oracy_backend.replies.models import Reply
from oracy_backend.speaking.models import Recording, Stage


def lock_report(recording: Recording) -> Recording:
    """The recording as it is now. Its report and its replies stay so until the transaction ends."""
    recording = Recording.objects.select_for_update(no_key=True).get(id=recording.id)
    if recording.stage != Stage.READY:
        raise ConflictError("no_report", _("This recording has no report yet."))
    return recording


def lock_reply(reply: Reply) -> Reply:
    """The reply as it is now, with its recording locked."""
    if (locked := lock_report(reply.recording).replies.filter(id=reply.id).first()) is None:
        raise Http404
    return locked
