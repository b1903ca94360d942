from uuid import UUID

from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from oracy_backend.feelings.access import require_corrector
from oracy_backend.replies import services
from oracy_backend.replies.forms import DeleteMarkForm, MarkForm, sent
from oracy_backend.replies.models import MarkKind
from oracy_backend.replies.pages.exchange import Exchange
from oracy_backend.tenancy.middleware import SchoolRequest


def add_mark(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    exchange = Exchange(request, recording_id)
    require_corrector(exchange.person, exchange.recording)
    label = exchange.typed("label")
    fields = {"time": exchange.place["time"] or 0, "kind": MarkKind.TEACHER_MARK}
    if exchange.is_post:
        fields = sent(request, MarkForm)
        with exchange.noting_problems():
            services.add_mark(exchange.person, exchange.recording, label=label, **fields)
            return exchange.redrawn(_("Your mark is on the timeline."), "add-mark")
    return exchange.dialog("mark", label=label, kinds=MarkKind.choices, **fields)


@require_POST
def delete_mark(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    exchange = Exchange(request, recording_id)
    require_corrector(exchange.person, exchange.recording)
    services.delete_mark(exchange.person, exchange.recording, sent(request, DeleteMarkForm)["mark"])
    return exchange.redrawn(_("The mark is deleted."), "add-mark")
