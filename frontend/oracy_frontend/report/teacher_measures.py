"""The measures that teachers know by name. One that is absent gets no row."""

from collections.abc import Callable
from dataclasses import dataclass

from django.utils.translation import gettext as _

from oracy_frontend.report.wording import percent, tenths
from oracy_inference.schema.report import Measure, Speaker
from oracy_inference.schema.translation import gettext_noop


@dataclass(frozen=True)
class Row:
    name: str
    meaning: str
    value: str


def _whole(number: float) -> str:
    return str(round(number))


def _at_least(count: float) -> str:
    """These detectors miss some, so finding none does not mean that there were none."""
    return _("at least %d") % count if count else _("cannot tell")


ROWS: dict[Measure, tuple[str, str, Callable[[float], str]]] = {
    Measure.TEXT_READ_SHARE: (
        gettext_noop("Text read"),
        gettext_noop("share of its words"),
        percent,
    ),
    Measure.SYLLABLES_PER_SECOND: (
        gettext_noop("Speech rate"),
        gettext_noop("syllables a second, with pauses"),
        tenths,
    ),
    Measure.ARTICULATION_SYLLABLES_PER_SECOND: (
        gettext_noop("Articulation rate"),
        gettext_noop("syllables a second, without pauses"),
        tenths,
    ),
    Measure.MEAN_RUN_WORDS: (
        gettext_noop("Mean length of run"),
        gettext_noop("words between pauses"),
        tenths,
    ),
    Measure.PAUSES_INSIDE_CLAUSES: (
        gettext_noop("Pauses inside clauses"),
        gettext_noop("often a search for a word"),
        _whole,
    ),
    Measure.PAUSES_BETWEEN_CLAUSES: (
        gettext_noop("Pauses between clauses"),
        gettext_noop("where fluent speakers pause too"),
        _whole,
    ),
    Measure.FILLERS_AT_LEAST: (
        gettext_noop("Fillers"),
        gettext_noop("“um” and “uh”; the computer misses some"),
        _at_least,
    ),
    Measure.REPEATS_AT_LEAST: (
        gettext_noop("Repeats"),
        gettext_noop("words said twice; it misses some"),
        _at_least,
    ),
    Measure.RESTARTS_AT_LEAST: (
        gettext_noop("Restarts"),
        gettext_noop("phrases begun again; it misses some"),
        _at_least,
    ),
    Measure.PITCH_RANGE_SEMITONES: (gettext_noop("Pitch range"), gettext_noop("semitones"), tenths),
    Measure.DIFFERENT_WORDS: (
        gettext_noop("Vocabulary range"),
        gettext_noop("different words"),
        _whole,
    ),
    Measure.WORD_VARIETY: (
        gettext_noop("Word variety"),
        gettext_noop("moving-average type-token ratio"),
        percent,
    ),
}


def teacher_measures(speaker: Speaker) -> list[Row]:
    return [
        Row(_(name), _(meaning), written(speaker.measures[measure]))
        for measure, (name, meaning, written) in ROWS.items()
        if measure in speaker.measures
    ]
