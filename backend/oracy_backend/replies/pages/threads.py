"""Questions and disputes, and what a teacher does about any reply."""

from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.gzip import gzip_page
from django.views.decorators.http import require_POST, require_safe

from oracy_backend.feelings.access import require_corrector
from oracy_backend.replies import services
from oracy_backend.replies.access import require_speaker, waiting_for
from oracy_backend.replies.models import ReplyKind
from oracy_backend.replies.pages.exchange import Exchange
from oracy_backend.schools.access import require_staff
from oracy_backend.tenancy.middleware import SchoolRequest

WAITING_PER_PAGE = 30


@require_safe
def waiting(request: SchoolRequest) -> HttpResponse:
    require_staff(request.person)
    replies = waiting_for(request.person).select_related(
        "author__account", "recording__session__task__school_class"
    )
    page = Paginator(replies, WAITING_PER_PAGE).get_page(request.GET.get("page"))
    return render(request, "replies/waiting.html", {"page": page})


@gzip_page
@require_safe
def panel(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    exchange = Exchange(request, recording_id)
    exchange.update_panel()
    return exchange.answer({"arrived": True})


def ask(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    exchange = Exchange(request, recording_id)
    require_speaker(exchange.person, exchange.recording)
    text, key = exchange.typed("text"), exchange.typed("moment")
    if exchange.is_post:
        with exchange.noting_problems():
            reply = services.ask_teacher(exchange.person, exchange.recording, text, key)
            return exchange.done(_("Sent to your teacher."), f"reply-{reply.id}")
    moments = exchange.report.speakers[0].feedback
    return exchange.dialog("ask", text=text, chosen=key, moments=moments)


def dispute(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    exchange = Exchange(request, recording_id)
    require_speaker(exchange.person, exchange.recording)
    text, key = exchange.typed("text"), exchange.typed("moment")
    if exchange.is_post:
        with exchange.noting_problems():
            reply = services.dispute_moment(exchange.person, exchange.recording, key, text)
            news = _("Thank you. Your teacher will see that you think this is not right.")
            return exchange.done(news, f"dispute-{key}", about=reply)
    return exchange.dialog("dispute", text=text, key=key, disputed=exchange.moment(key))


@require_POST
def withdraw(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    exchange = Exchange(request, recording_id)
    require_speaker(exchange.person, exchange.recording)
    with exchange.noting_problems():
        reply = exchange.reply()
        services.withdraw_reply(exchange.person, reply)
        focus = f"dispute-{reply.moment}" if reply.kind == ReplyKind.DISPUTE else ""
        return exchange.done(_("You took it back."), focus, about=reply)
    return exchange.refused()


def answer(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    exchange = Exchange(request, recording_id)
    require_corrector(exchange.person, exchange.recording)
    text, reply = exchange.typed("text"), None
    with exchange.noting_problems():
        reply = exchange.reply()
        if exchange.is_post:
            reply = services.answer_reply(exchange.person, reply, text)
            news = _("The learner can see your answer.") if reply.answer else _("Marked as seen.")
            return exchange.done(news, f"reply-{reply.id}")
    if reply is None and not text:
        return exchange.refused()
    return exchange.dialog("answer", reply=reply, text=text or (reply and reply.answer))
