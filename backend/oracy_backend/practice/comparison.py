"""Before and after, and a verdict that claims no more than was measured."""

from dataclasses import dataclass, field

from django.db.models import TextChoices
from django.utils.formats import number_format
from django.utils.translation import gettext, gettext_lazy

from oracy_backend.practice.aims import Aim
from oracy_backend.practice.gauges import Gauge
from oracy_backend.practice.measuring import missing_words, words_in
from oracy_inference.feedback.spoken import phrase_words
from oracy_inference.schema.report import EventKind, Measure, Sentence, Speaker
from oracy_inference.schema.translation import gettext_noop

LEAST_READ_SHARE = 0.7
# Following a text is lenient with weak readers, so the recogniser must bear a little of it out.
LEAST_HEARD_SHARE = 0.2
SHORTEST_WAIT_SECONDS = 0.5

NOT_HEARD = gettext_noop("We could not hear you. Check the microphone, and come closer to it.")
TOO_NOISY = gettext_noop("There was too much noise to compare. Try a quieter place.")
OTHER_WORDS = gettext_noop("This did not sound like the sentence to us. Say it slowly and clearly.")
ONLY_PART = gettext_noop("We heard only part of the sentence. Say all of it before you stop.")
GOOD_NOW = gettext_noop("Well done. Play both, and notice the change.")
GOOD_BOTH_TIMES = gettext_noop("This was good before, and it is good now.")
SMALL_CHANGE = gettext_noop("This is good now, but the change is too small for us to be sure.")
NO_MEASURE = gettext_noop("We cannot measure this here. Play both. Which one do you like more?")


class Verdict(TextChoices):
    BETTER = "better", gettext_lazy("Better!")
    SAME = "same", gettext_lazy("About the same")
    TRY_AGAIN = "try_again", gettext_lazy("Try it once more")
    NOT_MEASURED = "not_measured", gettext_lazy("Compare them yourself")

    @property
    def tone(self) -> str:
        return {Verdict.BETTER: "tone-good", Verdict.TRY_AGAIN: "tone-warm"}.get(self, "tone-info")


@dataclass(frozen=True)
class Row:
    gauge: Gauge
    before: float | None
    after: float | None

    @property
    def label(self) -> str:
        return gettext(self.gauge.label)

    @property
    def texts(self) -> list[str | None]:
        return [self._text(self.before), self._text(self.after)]

    @property
    def verdict(self) -> Verdict:
        gauge = self.gauge
        if self.before is None or self.after is None:
            return Verdict.NOT_MEASURED
        if abs(self.after - self.before) < max(gauge.noise, gauge.noise_share * self.before):
            return Verdict.SAME
        was, now = gauge.miss(self.before), gauge.miss(self.after)
        if was * now < 0 or abs(now) > abs(was):  # from too fast to too slow is no gain
            return Verdict.TRY_AGAIN
        return Verdict.BETTER if was else Verdict.SAME

    @property
    def was_always_good(self) -> bool:
        return all(v is not None and not self.gauge.miss(v) for v in (self.before, self.after))

    @property
    def tip(self) -> str:
        miss = 0 if self.after is None else self.gauge.miss(self.after)
        return self.gauge.if_high if miss > 0 else self.gauge.if_low if miss < 0 else ""

    def _text(self, value: float | None) -> str | None:
        if value is None:
            return None
        return gettext(self.gauge.unit) % {"number": number_format(value, self.gauge.decimals)}


@dataclass(frozen=True)
class Comparison:
    verdict: Verdict
    message: str
    rows: list[Row] = field(default_factory=list)
    caveat: str = ""


def starts_with_wait(original: Speaker, sentence: Sentence) -> bool:
    """If so, the wait before a take's first word counts too. Otherwise any take would win."""
    words = words_in(original, sentence)
    return bool(words) and words[0].start - sentence.start >= SHORTEST_WAIT_SECONDS


def compare(aim: Aim, original: Speaker, sentence: Sentence, take: Speaker) -> Comparison:
    if problem := _problem(take, sentence.text, needs_all=bool(aim.gauges)):
        return Comparison(Verdict.TRY_AGAIN, gettext(problem))
    start = 0.0 if starts_with_wait(original, sentence) else take.turns[0].start
    again = Sentence(start, take.turns[-1].end, sentence.text)
    rows = [
        Row(gauge, _rounded(gauge, original, sentence), _rounded(gauge, take, again))
        for gauge in aim.gauges
    ]
    verdict, message = _judge(aim, rows)
    shown = [row for row in rows if (row.before, row.after) != (None, None)]
    return Comparison(verdict, gettext(message), shown, aim.blind_spot and gettext(aim.blind_spot))


def _rounded(gauge: Gauge, speaker: Speaker, sentence: Sentence) -> float | None:
    """The verdict is on the numbers that the learner sees."""
    value = gauge.read(speaker, sentence)
    return None if value is None else round(value, gauge.decimals)


def _problem(take: Speaker, text: str, *, needs_all: bool) -> str | None:
    """Where nothing is measured, the exercise may well be to put the sentence another way."""
    kinds = {event.kind for event in take.events}
    if not take.words:
        return OTHER_WORDS if EventKind.OTHER_LANGUAGE in kinds else NOT_HEARD
    if EventKind.TOO_NOISY_TO_SCORE in kinds:
        return TOO_NOISY
    missing = missing_words(text, (word.text for word in take.words))
    heard = 1 - missing / max(len(phrase_words(text)), 1)
    # One word, or under a second of speech, is not followed through the text.
    read = take.measures.get(Measure.TEXT_READ_SHARE, heard)
    if needs_all and not (read and heard):
        return OTHER_WORDS
    if needs_all and read < LEAST_READ_SHARE:
        return ONLY_PART
    return OTHER_WORDS if heard < LEAST_HEARD_SHARE else None


def _judge(aim: Aim, rows: list[Row]) -> tuple[Verdict, str]:
    if not rows or rows[0].verdict == Verdict.NOT_MEASURED:
        return Verdict.NOT_MEASURED, NO_MEASURE
    if worse := next((row for row in rows if row.verdict == Verdict.TRY_AGAIN), None):
        return Verdict.TRY_AGAIN, worse.tip
    main = rows[0]
    if main.was_always_good:
        if aim.blind_spot:
            return Verdict.NOT_MEASURED, NO_MEASURE
        return Verdict.SAME, GOOD_BOTH_TIMES
    if main.verdict == Verdict.BETTER:
        return Verdict.BETTER, GOOD_NOW
    return Verdict.SAME, main.tip or SMALL_CHANGE
