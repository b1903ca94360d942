"""Teaching events in words, and as a lane of the timeline."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from oracy_inference.schema.report import Report, Speaker, TeachingEvent, TeachingKind
from oracy_inference.schema.translation import gettext_noop

MOST_MARKS = 40


@dataclass(frozen=True)
class KindWords:
    sign: str
    name: str
    event: str
    turning_point: str


# Where marks crowd, the later kind is the one drawn.
KIND_WORDS = {
    TeachingKind.TARGET_WORD: KindWords(
        "★",
        gettext_noop("Target word"),
        gettext_noop("You used the target word “%(label)s”."),
        gettext_noop("It came with the target word “%(label)s”."),
    ),
    TeachingKind.UNFAMILIAR_WORD: KindWords(
        "!",
        gettext_noop("Hard word"),
        gettext_noop("“%(label)s” may be a new or hard word."),
        gettext_noop("It came with the word “%(label)s”, which may be new or hard."),
    ),
    TeachingKind.QUESTION: KindWords(
        "?",
        gettext_noop("Question"),
        gettext_noop("A question: “%(label)s”"),
        gettext_noop("It came with a question: “%(label)s”"),
    ),
    TeachingKind.START: KindWords(
        "▸",
        gettext_noop("You start"),
        gettext_noop("You started to speak."),
        gettext_noop("It came as you started to speak."),
    ),
    TeachingKind.END: KindWords(
        "■",
        gettext_noop("You finish"),
        gettext_noop("You finished."),
        gettext_noop("It came as you finished."),
    ),
    TeachingKind.TEACHER_MARK: KindWords(
        "✎",
        gettext_noop("Teacher's mark"),
        gettext_noop("Your teacher marked this place: “%(label)s”"),
        gettext_noop("It came at a place that your teacher marked: “%(label)s”"),
    ),
}


def event_in_words(event: TeachingEvent) -> str:
    return _(KIND_WORDS[event.kind].event) % {"label": event.label}


def came_with(event: TeachingEvent) -> str:
    """What a turning point was close to. That need not be its cause, so the words do not say so."""
    return _(KIND_WORDS[event.kind].turning_point) % {"label": event.label}


def events_legend(speaker: Speaker) -> list[tuple[str, str]]:
    kinds = {event.kind for event in speaker.teaching_events}
    return [
        (KIND_WORDS[kind].sign, _(KIND_WORDS[kind].name)) for kind in TeachingKind if kind in kinds
    ]


def events_lane(report: Report, speaker: Speaker) -> dict[str, object]:
    events = sorted(speaker.teaching_events, key=lambda event: list(KIND_WORDS).index(event.kind))
    if len(events) > MOST_MARKS:
        by_place = {int(event.time / report.duration * MOST_MARKS): event for event in events}
        events = list(by_place.values())
    marks = [
        {
            "start": event.time,
            "sign": KIND_WORDS[event.kind].sign,
            "title": event_in_words(event),
        }
        for event in events
    ]
    return {"name": _("What happened"), "kind": "events", "marks": marks}
