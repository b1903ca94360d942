"""From a report's findings to the moments that its learner reads."""

from collections import Counter

from msgspec.structs import replace

from oracy_inference.feedback.candidates import Candidate, find_candidates
from oracy_inference.feedback.choosing import MOST_OF_KIND, PRESSING_WEIGHT, Choice, Filter
from oracy_inference.feedback.guidance import USUAL, Guidance
from oracy_inference.feedback.placing import Room, can_give_way, fixed, in_reading_order
from oracy_inference.feedback.talk import Talk
from oracy_inference.feedback.templates import WEIGHTS, FeedbackTemplate, needs_emotion
from oracy_inference.schema.report import Moment, MomentKind, Report

LEADING: dict[MomentKind, int] = {"strength": 1, "next_step": 3, "notice": 1}
MOST_INFERRED = 2
SECONDS_FOR_EACH_MOMENT = 6
SPARE_WEIGHT = 3  # up to this, it is said only if there is nothing else of its kind
FIRST_WEIGHT = max(WEIGHTS)  # is read before any praise


def observed_moments(report: Report, guidance: Guidance = USUAL) -> list[Moment]:
    """In reading order. Nothing inferred has a say in them."""
    templates = [template for template in guidance.library if not needs_emotion(template)]
    choice = Choice(find_candidates(Talk(report, guidance), templates), report.duration)
    choice.add(_is_pressing, sum(MOST_OF_KIND.values()), Room.LEAST)
    choice.pin(lambda each: not each.is_movable)
    choice.resize(Room.TIGHT)
    choice.pin(_is_pressing)
    for others in (Room.TIGHT, Room.LEAST):
        choice.resize(others)
        for room in Room:
            choice.add(_is_a("strength"), LEADING["strength"], room)
    choice.resize(Room.TIGHT)
    choice.add(_is_a("next_step", SPARE_WEIGHT + 1), 1, Room.TIGHT)
    choice.resize(Room.AMPLE)
    choice.add(_is_a("next_step", SPARE_WEIGHT + 1), LEADING["next_step"], Room.TIGHT)
    choice.add(_is_a("next_step"), 1, Room.TIGHT)
    choice.add(_is_a("notice"), MOST_OF_KIND["notice"], Room.TIGHT)
    choice.resize(Room.AMPLE)
    most = int(report.duration / SECONDS_FOR_EACH_MOMENT) + 1
    choice.add(lambda each: each.template.weight > SPARE_WEIGHT, most, Room.AMPLE)
    return in_reading_order(_with_leaders(choice.picks, choice.moments()))


def _is_pressing(candidate: Candidate) -> bool:
    return candidate.template.kind != "strength" and candidate.template.weight >= PRESSING_WEIGHT


def _is_a(kind: MomentKind, least_weight: int = 0) -> Filter:
    return lambda each: each.template.kind == kind and each.template.weight >= least_weight


def _with_leaders(picks: list[Candidate], moments: list[Moment]) -> list[Moment]:
    """The first few of each kind lead, but never two on one subject."""
    led: Counter[str] = Counter()
    subjects, ranked = set(), []
    for pick, moment in zip(picks, moments, strict=True):
        subject = moment.kind, pick.template.on, moment.topic
        leads = led[moment.kind] < LEADING[moment.kind] and subject not in subjects
        led[moment.kind] += leads
        subjects.add(subject)
        comes_first = _is_pressing(pick) and pick.template.weight == FIRST_WEIGHT
        rank = -1 if comes_first else list(LEADING).index(moment.kind)
        ranked.append(((rank, not _is_pressing(pick), moment.start), replace(moment, leads=leads)))
    return [moment for _, moment in sorted(ranked, key=lambda pair: pair[0])]


def inferred_moments(report: Report, guidance: Guidance = USUAL) -> list[Moment]:
    """For a report with its states and observed moments. These never lead."""
    candidates = find_candidates(Talk(report, guidance), filter(needs_emotion, guidance.library))
    observed = (each for each in report.speakers[0].feedback if not can_give_way(each))
    choice = Choice(
        candidates, report.duration, [fixed(each, report.duration) for each in observed]
    )
    choice.add(lambda _: True, MOST_INFERRED, Room.TIGHT)
    return choice.moments()


def preview(template: FeedbackTemplate, report: Report, guidance: Guidance = USUAL) -> list[Moment]:
    """Where it fires, the plainest case first. A report may have no room for them all."""
    return [each.moment for each in find_candidates(Talk(report, guidance), [template])]
