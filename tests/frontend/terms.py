"""Sample reports of a learner over a term."""

from datetime import UTC, datetime, timedelta
from uuid import uuid4

import pypdfium2

from oracy_frontend.progress.summary import Entry, summarise
from oracy_inference.schema.report import Measure, Moment, Report, Skill, Speaker

FIRST_DAY = datetime(2026, 9, 1, 9, tzinfo=UTC)


def point(topic, kind="next_step", **changes):
    fields = {
        "template": f"sample-{topic}",
        "title": f"Sample {kind} on {topic}",
        "text": f"The fuller words on {topic}.",
        "simple_text": f"The simple words on {topic}.",
        "exercise": f"An exercise on {topic}.",
        "leads": True,
    }
    return Moment(0.2, 0.8, kind=kind, topic=topic, **fields | changes)


def scored(score, *feedback, reading=False, spread=0.6, **findings):
    """Every skill has the same score."""
    measures = {
        Measure.SPEAKING_SECONDS: 90,
        Measure.WORDS_PER_MINUTE: 15 * score,
        Measure.LONG_PAUSE_COUNT: 3,
    }
    speaker = Speaker(
        scores=dict.fromkeys(Skill, score),
        score_ranges=dict.fromkeys(Skill, (round(score - spread, 1), round(score + spread, 1))),
        feedback=list(feedback),
        **{"measures": measures} | findings,
    )
    return Report(
        duration=1.0,
        has_picture=False,
        has_sound=True,
        read_aloud_text="A sample text." if reading else None,
        models={},
        speakers=[speaker],
    )


def entries_of(*reports, title="Talk"):
    """One a week."""
    return [
        Entry(uuid4(), FIRST_DAY + timedelta(weeks=week), title, "Class A", summarise(report))
        for week, report in enumerate(reports)
    ]


def pages_of(pdf):
    """Each page's text, with single spaces."""
    with pypdfium2.PdfDocument(pdf) as document:
        return [" ".join(page.get_textpage().get_text_bounded().split()) for page in document]
