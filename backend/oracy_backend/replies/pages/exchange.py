"""One request from a report's page, and the parts of that page which its answer replaces."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from uuid import UUID

from django.core.exceptions import ValidationError
from django.http import Http404, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django_htmx.http import trigger_client_event

from oracy_backend.errors import ConflictError
from oracy_backend.replies.forms import PlaceForm, sent
from oracy_backend.replies.models import Reply
from oracy_backend.replies.report_part import report_part, roles
from oracy_backend.reports.selectors import current_report
from oracy_backend.speaking.access import access_recording
from oracy_backend.tenancy.middleware import SchoolRequest
from oracy_inference.schema.report import Moment, Report


class Exchange:
    def __init__(self, request: SchoolRequest, recording_id: UUID) -> None:
        self.request, self.person = request, request.person
        self.recording = access_recording(request.person, recording_id)
        self.is_post = request.method == "POST"
        self.place = sent(request, PlaceForm)
        self.problem = ""
        self._context = roles(self.person, self.recording)
        self._outcome: dict[str, object] = {}

    @cached_property
    def report(self) -> Report:
        if report := current_report(self.recording):
            return report
        raise Http404

    def typed(self, name: str) -> str:
        return (self.request.POST if self.is_post else self.request.GET).get(name, "")

    def moment(self, key: str) -> Moment | None:
        return self.report.speakers[0].moment(key)

    def reply(self) -> Reply:
        """The one that the request names."""
        if reply := self.recording.replies.filter(id=self.place["reply"]).first():
            return reply
        raise Http404

    @contextmanager
    def noting_problems(self) -> Iterator[None]:
        try:
            yield
        except ValidationError as error:
            self.problem = " ".join(error.messages)
        except ConflictError as error:
            self.problem = error.message
        except Http404:
            self.problem = _("This was taken back, so it is no longer here.")

    def update_panel(self, news: str = "", *, about: Reply | None = None) -> None:
        """And the other places that show `about`."""
        self._outcome["news"] = news
        self._context |= report_part(self.person, self.recording, self.report) | {
            "updates_panel": True,
            "reply_list_is_long": False,
            "about": about,
            "moment": self.moment(about.moment) if about else None,
        }

    def dialog(self, name: str, **context: object) -> HttpResponse:
        return self.answer({"dialog": "open"}, dialog=f"replies/dialogs/{name}.html", **context)

    def done(self, news: str, focus: str, *, about: Reply | None = None) -> HttpResponse:
        """`focus` is the id of the element that takes the keyboard."""
        self.update_panel(news, about=about)
        return self.answer({"dialog": "close", "focus": focus})

    def refused(self) -> HttpResponse:
        self.update_panel()
        return self.answer({"dialog": "close", "focus": "reply-problem"}, is_refused=True)

    def redrawn(self, news: str, focus: str) -> HttpResponse:
        """The report itself has changed, so the page reads all of it again."""
        return self.answer({"dialog": "close", "news": news, "focus": focus, "redraw": True})

    def answer(self, outcome: dict[str, object], **context: object) -> HttpResponse:
        """`replies.js` acts on `outcome`."""
        shared = {
            "recording": self.recording,
            "problem": self.problem,
            "reply_shown_report": self.place["shown"],
        }
        response = render(self.request, "replies/update.html", self._context | shared | context)
        return trigger_client_event(response, "replied", self._outcome | outcome, after="settle")
