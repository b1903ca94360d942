"""What a PDF for parents says, in the active language. `letter.typ` lays it out."""

from dataclasses import asdict, dataclass

from django.utils.translation import get_language
from django.utils.translation import gettext as _

from oracy_frontend.progress import wording
from oracy_frontend.progress.changes import ScoreChange
from oracy_frontend.progress.chart import chart_lines, chart_ticks
from oracy_frontend.progress.records import MOST_THEMES, Comparison, Progress
from oracy_frontend.progress.summary import Entry, Point
from oracy_frontend.progress.themes import Theme
from oracy_frontend.progress.topics import help_at_home, topic_name
from oracy_frontend.report.wording import tenths
from oracy_inference.schema.report import MomentKind, Skill, Topic
from oracy_inference.schema.translation import gettext_noop

Letter = dict[str, object]
# A point, and a remark beside its topic.
Noted = list[tuple[Point, str]]

MEANINGS = {
    Skill.OVERALL: gettext_noop("The speaking as a whole"),
    Skill.FLUENCY: gettext_noop("Going on smoothly"),
    Skill.PRONUNCIATION: gettext_noop("Saying words clearly"),
    Skill.PROSODY: gettext_noop("The tune and beat of English"),
}


@dataclass(frozen=True)
class Subject:
    """Whom a letter is about."""

    name: str
    school: str


def period_letter(subject: Subject, progress: Progress) -> Letter:
    """There must be a recording. Where nothing recurs yet, the last one's points stand in."""

    def noted(themes: list[Theme]) -> Noted:
        return [(one.point, wording.how_often(one.recordings, progress)) for one in themes]

    entries, last = progress.entries, _("In the last recording")
    steps = noted(progress.next_steps) or _leading(entries[-1], "next_step", last)
    strengths = noted(progress.strengths) or _leading(entries[-1], "strength", last)
    classes = list(dict.fromkeys(entry.class_name for entry in reversed(entries)))
    chart = {
        "title": _("The overall score of each recording"),
        "count": len(entries),
        "ticks": chart_ticks(entries),
        "lines": chart_lines(entries, Skill.OVERALL),
    }
    gone = [topic_name(theme.point.topic) for theme in progress.gone]
    about_feedback = _("Each topic is shown with its latest example.")
    return _letter(subject, strengths, steps, about_feedback) | {
        "title": _("Progress in spoken English"),
        "facts": [subject.school, *classes],
        "when": wording.period_in_words(progress.period),
        "totals": wording.totals(progress),
        "chart": chart if len(entries) > 1 else None,
        "tables": [
            _table(wording.kind_name(growth.is_reading), wording.basis_of(growth), growth.scores)
            | {
                "before": _("At the start"),
                "now": _("At the end") if growth.recordings > 1 else _("So far"),
            }
            for growth in progress.growth
        ],
        "notes": [
            *_fall([change for growth in progress.growth for change in growth.scores]),
            wording.left_out_in_words(progress),
        ],
        "gone": {"title": _("No longer a next step"), "topics": gone} if gone else None,
    }


def report_letter(subject: Subject, comparison: Comparison, flag: str = "") -> Letter:
    """`flag` says why the recording's scores do not tell the whole story."""
    entry, scores, basis = comparison.entry, comparison.scores, ""
    if comparison.earlier:
        basis = (
            _("Compared with the last attempt at this task, on %(day)s.")
            if comparison.is_same_task
            else _("Compared with the last task of the same kind, on %(day)s.")
        ) % {"day": wording.day(comparison.earlier[-1].time)}
    table = _table(wording.kind_name(entry.summary.is_reading), basis, scores)
    caution = _("Please note: %(flag)s.") % {"flag": flag} if flag and scores else ""
    why_missing = entry.summary.not_measured.get(Topic.SCORES)
    return _letter(subject, _leading(entry, "strength"), _leading(entry, "next_step")) | {
        "title": _("A report on spoken English"),
        "facts": [subject.school, entry.class_name],
        "when": f"{entry.task_title} · {wording.day(entry.time)}",
        "totals": [],
        "chart": None,
        "tables": [table | {"before": _("Before"), "now": _("Now")}] if scores else [],
        "notes": [caution, _(why_missing) if why_missing else "", *_fall(scores)],
        "gone": None,
    }


def _letter(subject: Subject, strengths: Noted, steps: Noted, about_feedback: str = "") -> Letter:
    language = get_language() or "en"
    is_english = language.startswith("en")
    in_english = _("The feedback is in English, as your child reads it. Ask them to explain it.")
    topics = [point.topic for point, _remark in steps]
    # One topic under both headings would puzzle a parent who cannot read the English beside it.
    strengths = sorted(strengths, key=lambda noted: noted[0].topic in topics)
    return {
        "language": language.partition("-")[0],
        "name": subject.name,
        "scores_title": _("Scores"),
        "about_scores": _(
            "A computer suggested these scores, from 0 to 10. They are not grades: the teacher "
            "decides. The bar shows where a score probably lies, so a small difference counts as "
            "about the same. Your child is compared only with their own earlier work."
        ),
        "feedback_title": _("Feedback"),
        "about_feedback": [about_feedback, "" if is_english else in_english],
        "strengths": [_point(_("Well done"), *noted) for noted in strengths[:1]],
        "steps": [_point(_("Next step"), *noted) for noted in steps],
        "try_this": _("Try this:"),
        "home_title": _("How you can help at home"),
        "home": help_at_home(topics),
        "machine_made": ""
        if is_english
        else _("A machine made this translation. No person has checked it."),
    }


def _leading(entry: Entry, kind: MomentKind, remark: str = "") -> Noted:
    """If the leading strength was marked as wrong, another stands in."""
    shown = (point for point in entry.points(kind) if point.leads or kind == "strength")
    return [(point, remark) for point in shown][:MOST_THEMES]


def _point(heading: str, point: Point, remark: str) -> dict[str, str]:
    return {
        "heading": f"{heading} · {topic_name(point.topic)}",
        "remark": remark,
        "title": point.title,
        "text": point.text,
        "sentence": point.sentence,
        "exercise": point.exercise if point.kind == "next_step" else "",
    }


def _table(title: str, basis: str, changes: list[ScoreChange]) -> dict[str, object]:
    rows = [
        asdict(row)
        | {
            "meaning": _(MEANINGS[row.skill]),
            "before_text": tenths(row.before.value) if row.before else "",
            "now_text": tenths(row.now.value),
            "range": wording.range_in_words(row.now),
        }
        for row in wording.score_rows(changes)
    ]
    return {"title": title, "basis": basis, "rows": rows}


def _fall(changes: list[ScoreChange]) -> list[str]:
    if not wording.has_fallen(changes):
        return []
    return [_("Scores go up and down. A harder task, a noisy room or a tired day can lower them.")]
