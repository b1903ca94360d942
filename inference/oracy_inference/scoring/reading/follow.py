"""Follows the speech through the text, before the judge hears it."""

from dataclasses import dataclass

from oracy_inference.scoring.language.tokens import tokens_of
from oracy_inference.scoring.phone_track import PhoneTrack
from oracy_inference.scoring.reading.route import find_route
from oracy_inference.scoring.reading.steps import Step, steps_along
from oracy_inference.scoring.reading.text import Written, written_words
from oracy_inference.scoring.reading.witnesses import call_witnesses
from oracy_inference.scoring.sound.speech import Speech

# With less of the text than this, among more talk of something else, it was another text.
LEAST_SHARE = 1 / 3


@dataclass(frozen=True)
class Reading:
    text: list[Written]
    steps: list[Step]  # in spoken order; none for another text

    @property
    def is_other_text(self) -> bool:
        return self.share == 0

    @property
    def said(self) -> list[str]:
        """What the judge should listen for, as `spoken_words` gives them."""
        return [word for step in self.steps for word in step.said]

    @property
    def is_on_text(self) -> list[bool]:
        """For each of `said`."""
        return [step.word is not None for step in self.steps for _ in step.said]

    @property
    def share(self) -> float:
        """How much of the text was attempted, however badly."""
        required = {index for index, word in enumerate(self.text) if not word.is_optional}
        return len(required & {step.word for step in self.steps}) / len(required)


def follow_reading(speech: Speech, track: PhoneTrack, text: str) -> Reading | None:
    """None if the text has no word that can be said."""
    if not (words := written_words(text, [token.text for token in tokens_of(speech.words)])):
        return None
    witnesses = call_witnesses(speech, track)
    legs = find_route(words, witnesses)
    reading = Reading(words, list(steps_along(legs, words, witnesses)))
    is_mostly_other = 2 * sum(len(leg.sounds) for leg in legs) < len(witnesses.rows)
    return Reading(words, []) if is_mostly_other and reading.share < LEAST_SHARE else reading
