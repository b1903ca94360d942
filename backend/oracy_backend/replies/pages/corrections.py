from bisect import bisect_right
from http import HTTPStatus
from uuid import UUID

from django.core.paginator import Paginator
from django.http import HttpResponse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST, require_safe

from oracy_backend.feelings.access import require_corrector
from oracy_backend.replies import corrections
from oracy_backend.replies.forms import LineForm, sent
from oracy_backend.replies.lines import Line, lines_of
from oracy_backend.replies.models import Reply, ReplyStatus
from oracy_backend.replies.pages.exchange import Exchange
from oracy_backend.replies.selectors import RescoringState, rescoring_of
from oracy_backend.tenancy.middleware import SchoolRequest

LINES_PER_PAGE = 20


@require_safe
def lines(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    exchange = Exchange(request, recording_id)
    return _lines_around(exchange, exchange.place["time"] or 0)


def line(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    exchange = Exchange(request, recording_id)
    if exchange.is_post:
        return _correct(exchange)
    found = lines_of(exchange.recording)
    if not found:
        return _lines_around(exchange, 0)
    chosen = found[_index_at(found, exchange.place["time"] or 0)]
    return exchange.dialog("line", line=chosen, text=(chosen.waiting or chosen).text)


@require_POST
def decide(request: SchoolRequest, recording_id: UUID, *, accepts: bool) -> HttpResponse:
    exchange = Exchange(request, recording_id)
    require_corrector(exchange.person, exchange.recording)
    service = corrections.accept_correction if accepts else corrections.decline_correction
    with exchange.noting_problems():
        reply = exchange.reply()
        decided = service(exchange.person, reply, exchange.typed("text"))
        if decided != reply:
            exchange.problem = _(
                "We accepted the words that you saw. The learner has changed the line again since."
            )
            return exchange.refused()
        following = exchange.recording.replies.filter(status=ReplyStatus.WAITING).first()
        focus = f"reply-{following.id}" if following else ""
        return exchange.done(_news(decided), focus, about=decided)
    return exchange.refused()


def rescoring(request: SchoolRequest, recording_id: UUID) -> HttpResponse:
    exchange = Exchange(request, recording_id)
    if exchange.is_post:
        with exchange.noting_problems():
            corrections.retry_rescoring(exchange.recording)
            return exchange.done(_("We are making the report again."), "rescoring")
        return exchange.refused()
    now = rescoring_of(exchange.recording)
    if now.state == RescoringState.WORKING:
        return HttpResponse(status=HTTPStatus.NO_CONTENT)
    has_failed = now.state == RescoringState.FAILED
    news = _("We could not make the new report.") if has_failed else _("The new report is ready.")
    return exchange.answer({"news": news}, reply_rescoring=now)


def _correct(exchange: Exchange) -> HttpResponse:
    span, text = sent(exchange.request, LineForm), exchange.typed("text")
    with exchange.noting_problems():
        reply = corrections.correct_line(exchange.person, exchange.recording, text=text, **span)
        exchange.update_panel(_news(reply), about=reply)
        return _lines_around(exchange, span["start"])
    return exchange.dialog("line", line=Line(text="", **span), text=text)


def _news(correction: Reply) -> str:
    if correction.is_waiting:
        return _("Sent to your teacher.")
    if correction.status == ReplyStatus.DECLINED:
        return _("Declined. The report stays as it is.")
    return _("Accepted. We are making the report again.")


def _lines_around(exchange: Exchange, time: float) -> HttpResponse:
    found = lines_of(exchange.recording)
    index = _index_at(found, time)
    page = Paginator(found, LINES_PER_PAGE).page(index // LINES_PER_PAGE + 1)
    return exchange.dialog(
        "lines",
        page=page,
        chosen=found[index] if found else None,
        earlier=found[page.start_index() - 2] if page.has_previous() else None,
        later=found[page.end_index()] if page.has_next() else None,
    )


def _index_at(found: list[Line], time: float) -> int:
    return max(0, bisect_right(found, time, key=lambda each: each.start) - 1)
