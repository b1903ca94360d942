"""Everything that `report/report.html` shows, apart from the player's address."""

from oracy_frontend.report.measures import measure_cards
from oracy_frontend.report.not_measured import gaps_in_every_report, gaps_in_recording
from oracy_frontend.report.timeline import chart_data, stretches
from oracy_frontend.report.transcript import transcript_html
from oracy_inference.schema.report import Moment, Report

# Kinds in the order that they are read, and how many of each are shown without asking.
LEADING_MOMENTS = {"strength": 1, "next_step": 3, "notice": 1}


def report_context(report: Report) -> dict[str, object]:
    speaker = report.speakers[0]
    leading, others = _split_moments(speaker.feedback)
    return {
        "report": report,
        "has_picture": report.has_picture,
        "leading_moments": leading,
        "other_moments": others,
        "moment_kinds": {moment.kind for moment in speaker.feedback},
        "transcript": transcript_html(speaker),
        "chart": chart_data(report, speaker),
        "stretches": stretches(report, speaker),
        "measures": measure_cards(speaker),
        "gaps": gaps_in_recording(speaker),
        "gaps_in_every_report": gaps_in_every_report(speaker),
    }


def _split_moments(best_first: list[Moment]) -> tuple[list[Moment], list[Moment]]:
    leading: list[Moment] = []
    others: list[Moment] = []
    for kind, count in LEADING_MOMENTS.items():
        of_kind = [moment for moment in best_first if moment.kind == kind]
        leading += of_kind[:count]
        others += of_kind[count:]
    return leading, sorted(others, key=lambda moment: moment.start)
