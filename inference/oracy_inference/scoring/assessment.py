"""Scores and reading marks, or the reason why it would be unfair to give them."""

from oracy_inference.schema.brief import Brief
from oracy_inference.schema.report import Event, EventKind, Speaker, Topic
from oracy_inference.schema.translation import gettext_noop
from oracy_inference.scoring.combine import combine
from oracy_inference.scoring.phone_track import PhoneTrack, english_phones
from oracy_inference.scoring.phones import transcribed_words
from oracy_inference.scoring.reading.findings import reading_findings
from oracy_inference.scoring.reading.follow import Reading, follow_reading
from oracy_inference.scoring.skills.findings import score_findings
from oracy_inference.scoring.skills.judge import is_too_noisy, judge
from oracy_inference.scoring.sound.speech import Speech

FEWEST_WORDS = 2
FEWEST_SECONDS = 0.8

TOO_LITTLE_SPEECH = gettext_noop("We need at least one whole sentence to give scores.")
MOSTLY_NOT_ENGLISH = gettext_noop("Most of this did not sound like English to us.")
TOO_NOISY = gettext_noop("There was too much noise for us to be fair to you.")
OTHER_TEXT = gettext_noop("This did not sound like the text that you were asked to read.")
TEXT_NOT_ENGLISH = gettext_noop("The text to read has no English words, so we did not mark it.")


def assess(speech: Speech, brief: Brief) -> Speaker:
    track, text = english_phones(speech), brief.read_aloud_text
    if reason := _refusal(speech, track):
        topics = [Topic.SCORES, Topic.READING] if text else [Topic.SCORES]
        notice = Event(speech.talk.start, speech.talk.end, EventKind.TOO_NOISY_TO_SCORE)
        events = [notice] if reason == TOO_NOISY else []
        return Speaker(events=events, not_measured=dict.fromkeys(topics, reason))
    if text and (reading := follow_reading(speech, track, text)):
        return _assess_reading(speech, track, reading)
    judgement = judge(track, transcribed_words(speech.words))
    return combine(
        score_findings(speech, judgement) if judgement else _no_scores(TOO_LITTLE_SPEECH),
        Speaker(not_measured={Topic.READING: TEXT_NOT_ENGLISH} if text else {}),
    )


def _refusal(speech: Speech, track: PhoneTrack) -> str | None:
    english = sum(burst.seconds for burst in speech.bursts if speech.is_english(burst))
    if 2 * english < sum(burst.seconds for burst in speech.bursts):
        return MOSTLY_NOT_ENGLISH
    if is_too_noisy(track):
        return TOO_NOISY
    if english < FEWEST_SECONDS or len(speech.words) < FEWEST_WORDS or not track.utterances:
        return TOO_LITTLE_SPEECH
    return None


def _assess_reading(speech: Speech, track: PhoneTrack, reading: Reading) -> Speaker:
    judgement = None if reading.is_other_text else judge(track, reading.said, reading.is_on_text)
    return combine(
        reading_findings(speech, reading, judgement.words if judgement else []),
        score_findings(speech, judgement, reading.share) if judgement else _no_scores(OTHER_TEXT),
    )


def _no_scores(reason: str) -> Speaker:
    return Speaker(not_measured={Topic.SCORES: reason})
