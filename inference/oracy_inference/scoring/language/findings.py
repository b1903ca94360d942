"""What the words show: the flow of speech, and in free speech its vocabulary and topic."""

from collections import Counter

from oracy_inference.schema.brief import Brief
from oracy_inference.schema.report import Event, EventKind, Measure, Speaker, Topic
from oracy_inference.schema.translation import gettext_noop
from oracy_inference.scoring.combine import combine
from oracy_inference.scoring.language.flow import flow_measures
from oracy_inference.scoring.language.hesitations import hesitations
from oracy_inference.scoring.language.intonation import intonation_events
from oracy_inference.scoring.language.overuse import overused_words
from oracy_inference.scoring.language.phrasing import phrasing_events
from oracy_inference.scoring.language.subject import subject_of
from oracy_inference.scoring.language.targets import target_words
from oracy_inference.scoring.language.tokens import Token, without_fillers
from oracy_inference.scoring.language.topic import is_on_topic
from oracy_inference.scoring.language.variety import variety_measures
from oracy_inference.scoring.phone_track import english_phones
from oracy_inference.scoring.sound.speech import Speech
from oracy_inference.scoring.sound.timing import TOO_LITTLE_SPEECH, is_too_little, is_unsure

UNSURE_OF_WORDS = gettext_noop("We were not sure of many words, so we did not check these.")
TOO_FEW_FOR_VARIETY = gettext_noop("This talk is too short for us to measure its range of words.")
UNSURE_OF_TOPIC = gettext_noop("We could not tell if this is about the topic.")
COUNTED_AS = {
    EventKind.FILLER: Measure.FILLERS_AT_LEAST,
    EventKind.REPEAT: Measure.REPEATS_AT_LEAST,
    EventKind.RESTART: Measure.RESTARTS_AT_LEAST,
}


def language_findings(speech: Speech, brief: Brief) -> Speaker:
    """`speech` has at least one word."""
    tokens = without_fillers(speech.words)
    is_free = brief.read_aloud_text is None
    if is_unsure(speech) or not tokens:
        return _not_measured(UNSURE_OF_WORDS, brief)
    targets = _targets(tokens, brief) if is_free else Speaker()
    if is_too_little(speech):
        return combine(_not_measured(TOO_LITTLE_SPEECH, brief), targets)
    events = [*phrasing_events(speech, brief.read_aloud_text), *intonation_events(speech)]
    flow = combine(
        Speaker(measures=flow_measures(speech, tokens), events=events), _hesitations(speech, brief)
    )
    if not is_free:
        return flow
    return combine(flow, targets, _variety(tokens, brief), _relevance(speech, tokens, brief))


def _not_measured(reason: str, brief: Brief) -> Speaker:
    topics = [Topic.FILLERS]
    if brief.read_aloud_text is None:
        topics.append(Topic.VOCABULARY)
        if subject_of(brief.topic or "").sentences:
            topics.append(Topic.RELEVANCE)
    return Speaker(not_measured=dict.fromkeys(topics, reason))


def _hesitations(speech: Speech, brief: Brief) -> Speaker:
    if not (track := english_phones(speech)).utterances:
        return Speaker(not_measured={Topic.FILLERS: TOO_LITTLE_SPEECH})
    events = hesitations(speech, track, brief.read_aloud_text)
    counts = Counter(event.kind for event in events)
    return Speaker(measures={COUNTED_AS[kind]: counts[kind] for kind in COUNTED_AS}, events=events)


def _targets(tokens: list[Token], brief: Brief) -> Speaker:
    found = target_words(tokens, brief.target_words)
    uses = [use for target in found for use in target.uses]
    events = [Event(use.start, use.end, EventKind.TARGET_WORD) for use in uses]
    return Speaker(target_words=found, events=events)


def _variety(tokens: list[Token], brief: Brief) -> Speaker:
    found = Speaker(measures=variety_measures([token.text for token in tokens]))
    found.events = list(overused_words(tokens, brief))
    if Measure.WORD_VARIETY not in found.measures:
        found.not_measured = {Topic.VOCABULARY: TOO_FEW_FOR_VARIETY}
    return found


def _relevance(speech: Speech, tokens: list[Token], brief: Brief) -> Speaker:
    subject = subject_of(brief.topic or "")
    if not subject.sentences:
        return Speaker()
    verdict = is_on_topic([token.text for token in tokens], subject)
    if verdict:
        return Speaker(on_topic=True)
    # What was said in another language may have been on the topic.
    if verdict is None or speech.other_language:
        return Speaker(not_measured={Topic.RELEVANCE: UNSURE_OF_TOPIC})
    off_topic = Event(speech.talk.start, speech.talk.end, EventKind.OFF_TOPIC)
    return Speaker(on_topic=False, events=[off_topic])
