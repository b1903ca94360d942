"""What was observed in the sound of a recording, or why nothing could be."""

from oracy_inference.schema.brief import Brief
from oracy_inference.schema.media import MediaInfo
from oracy_inference.schema.report import Event, EventKind, Speaker, Topic
from oracy_inference.schema.sound_tracks import SoundTracks
from oracy_inference.schema.translation import gettext_noop
from oracy_inference.scoring.assessment import assess
from oracy_inference.scoring.combine import combine
from oracy_inference.scoring.language.findings import language_findings
from oracy_inference.scoring.reading.language import with_text_as_english
from oracy_inference.scoring.sound.delivery import delivery_findings
from oracy_inference.scoring.sound.invented import without_invented_words
from oracy_inference.scoring.sound.speech import Speech, join_speech
from oracy_inference.scoring.sound.timing import timing_findings

NO_SOUND = gettext_noop("This recording has no sound.")
NO_SPEECH = gettext_noop("We could not hear any words in this recording.")
NOT_ENGLISH = gettext_noop("This did not sound like English to us, so we did not measure it.")


def sound_findings(segments: list[SoundTracks], media: MediaInfo, brief: Brief) -> Speaker:
    whole = 0.0, round(media.duration, 2)
    if not segments:
        return _not_measured(NO_SOUND, [Event(*whole, EventKind.NO_SOUND)])
    speech = without_invented_words(join_speech(segments))
    if not speech.words and speech.other_language:
        return _not_measured(NOT_ENGLISH, _other_language_events(speech))
    if not speech.words:
        return _not_measured(NO_SPEECH, [Event(*whole, EventKind.NO_SPEECH)])
    vouched = with_text_as_english(speech, brief.read_aloud_text)
    return combine(
        timing_findings(speech, media.duration),
        delivery_findings(speech, media.duration),
        language_findings(speech, brief),
        assess(vouched, brief),
        Speaker(events=_other_language_events(vouched)),
    )


def _other_language_events(speech: Speech) -> list[Event]:
    return [Event(span.start, span.end, EventKind.OTHER_LANGUAGE) for span in speech.other_language]


def _not_measured(reason: str, events: list[Event]) -> Speaker:
    topics = (Topic.SPEECH, Topic.PACE, Topic.PAUSES, Topic.VOICE, Topic.SCORES)
    return Speaker(events=events, not_measured=dict.fromkeys(topics, reason))
