"""Everything that `report/report.html` shows, apart from the player's address."""

from dataclasses import dataclass

from oracy_frontend.report.lane_sketch import LaneSketch, lane_sketch
from oracy_frontend.report.marked_text import marked_text
from oracy_frontend.report.measures import measure_cards
from oracy_frontend.report.not_measured import gaps_in_recording, turned_off
from oracy_frontend.report.scores import scoreboard
from oracy_frontend.report.states import feelings
from oracy_frontend.report.stills import StillWords, still_words
from oracy_frontend.report.teacher_measures import teacher_measures
from oracy_frontend.report.teaching import events_legend
from oracy_frontend.report.timeline import chart_data, stretches
from oracy_frontend.report.transcript import transcript_html
from oracy_inference.schema.report import EventKind, Moment, Report


@dataclass(frozen=True)
class MomentCard:
    moment: Moment
    still: StillWords | None
    sketch: LaneSketch | None


def report_context(report: Report) -> dict[str, object]:
    speaker = report.speakers[0]
    cards = [_card(report, moment) for moment in speaker.feedback]
    others = (card for card in cards if not card.moment.leads)
    is_other_text = any(event.kind == EventKind.OTHER_TEXT for event in speaker.events)
    return {
        "report": report,
        "speaker": speaker,
        "has_picture": report.has_picture,
        "scoreboard": scoreboard(speaker),
        "is_off_task": is_other_text or speaker.on_topic is False,
        "leading_cards": [card for card in cards if card.moment.leads],
        "other_cards": sorted(others, key=lambda card: card.moment.start),
        "moment_kinds": {moment.kind for moment in speaker.feedback},
        # Against another text every word would be marked, which tells a learner nothing.
        "marked_text": None if is_other_text else marked_text(speaker),
        "used_targets": [target for target in speaker.target_words if target.uses],
        "unused_targets": [target for target in speaker.target_words if not target.uses],
        "transcript": transcript_html(speaker),
        "chart": chart_data(report, speaker),
        "events_legend": events_legend(speaker),
        "stretches": stretches(report, speaker),
        "measures": measure_cards(speaker),
        "teacher_measures": teacher_measures(speaker),
        "gaps": gaps_in_recording(speaker),
        "feelings": feelings(report, speaker),
        "turned_off": turned_off(speaker),
    }


def _card(report: Report, moment: Moment) -> MomentCard:
    still = still_words(moment.still) if moment.still else None
    return MomentCard(moment, still, lane_sketch(report, report.speakers[0], moment))
