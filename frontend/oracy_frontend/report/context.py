"""Everything that `report/report.html` shows, apart from the player's address."""

from collections import Counter

from oracy_frontend.report.marked_text import marked_text
from oracy_frontend.report.measures import measure_cards
from oracy_frontend.report.not_measured import gaps_in_recording, turned_off
from oracy_frontend.report.scores import scoreboard
from oracy_frontend.report.states import feelings
from oracy_frontend.report.teacher_measures import teacher_measures
from oracy_frontend.report.timeline import chart_data, stretches
from oracy_frontend.report.transcript import transcript_html
from oracy_inference.schema.report import EventKind, Moment, Report

# How many of each kind are shown without asking.
LEADING_MOMENTS = {"strength": 1, "next_step": 3, "notice": 1}


def report_context(report: Report) -> dict[str, object]:
    speaker = report.speakers[0]
    leading, others = _split_moments(speaker.feedback)
    is_other_text = any(event.kind == EventKind.OTHER_TEXT for event in speaker.events)
    return {
        "report": report,
        "speaker": speaker,
        "has_picture": report.has_picture,
        "scoreboard": scoreboard(speaker),
        "is_off_task": is_other_text or speaker.on_topic is False,
        "leading_moments": leading,
        "other_moments": others,
        "moment_kinds": {moment.kind for moment in speaker.feedback},
        # Against another text every word would be marked, which tells a learner nothing.
        "marked_text": None if is_other_text else marked_text(speaker),
        "used_targets": [target for target in speaker.target_words if target.uses],
        "unused_targets": [target for target in speaker.target_words if not target.uses],
        "transcript": transcript_html(speaker),
        "chart": chart_data(report, speaker),
        "stretches": stretches(report, speaker),
        "measures": measure_cards(speaker),
        "teacher_measures": teacher_measures(speaker),
        "gaps": gaps_in_recording(speaker),
        "feelings": feelings(report, speaker),
        "turned_off": turned_off(speaker),
    }


def _split_moments(feedback: list[Moment]) -> tuple[list[Moment], list[Moment]]:
    leading: list[Moment] = []
    others: list[Moment] = []
    seen: Counter[str] = Counter()
    for moment in feedback:
        seen[moment.kind] += 1
        (leading if seen[moment.kind] <= LEADING_MOMENTS[moment.kind] else others).append(moment)
    return leading, sorted(others, key=lambda moment: moment.start)
