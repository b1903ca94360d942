import pytest

from oracy_inference.feedback.moments import MOST_OF_KIND, choose_moments
from oracy_inference.feedback.templates import shipped_templates
from oracy_inference.schema.report import (
    Event,
    EventKind,
    Mark,
    MarkedWord,
    Measure,
    PracticeWord,
    Span,
    Speaker,
    TargetWord,
    Word,
)

TEXT = "I like dogs. My dog is called $pace and he is {0} years old today."
WORDS = [Word(second, second + 1, text, 0.9) for second, text in enumerate(TEXT.split())]
VALUES = {"pace": 250.0, "drop": 18.0, "count": 12.0}
OTHER_VALUES = {"quiet-recording": {"drop": 0.0}, "skipped-words": {"count": 3.0}}


def moments(*events, reading=False, words=WORDS, long_pauses=0, talk_seconds=15, marked=()):
    speaker = Speaker(
        words=words,
        reading=list(marked),
        events=list(events),
        measures={
            Measure.WORD_COUNT: len(words),
            Measure.LONG_PAUSE_COUNT: long_pauses,
            Measure.SPEAKING_SECONDS: talk_seconds,
        },
        practice_words=[PracticeWord(2.0, 3.0, "dogs", b"")],
        target_words=[TargetWord("cat", []), TargetWord("my dog", [Span(2.0, 9.0)])],
    )
    return choose_moments(speaker, reading=reading)


@pytest.mark.parametrize("template", shipped_templates(), ids=lambda template: template.id)
def test_every_template_fires_on_its_event(template):
    values = VALUES | OTHER_VALUES.get(template.id, {})
    times = 4 if "times" in template.when else 1
    (moment,) = moments(
        *(Event(2.0, 9.0, template.event, values) for _ in range(times)),
        reading=template.id == "long-pause-reading",
        long_pauses=int(template.id == "had-a-go"),
    )
    assert (moment.template, moment.start, moment.end) == (template.id, 2.0, 9.0)


def test_every_event_has_a_template_and_every_template_its_own_id():
    templates = shipped_templates()
    assert {template.event for template in templates} == set(EventKind)
    assert len({template.id for template in templates}) == len(templates)


def test_nothing_observed_gives_nothing_said():
    assert moments() == []


def test_a_quotation_stays_inside_one_sentence():
    (pause,) = moments(Event(5.0, 8.0, EventKind.LONG_PAUSE))
    assert "3 seconds after “My dog”" in pause.text


def test_a_quotation_opens_with_a_word_that_began_just_before_its_stretch():
    (flow,) = moments(Event(3.1, 9.0, EventKind.FLOWING_SPEECH))
    assert "From “My dog is called…”" in flow.text


def test_words_that_may_be_misheard_are_not_quoted():
    unsure = [Word(word.start, word.end, word.text, 0.4) for word in WORDS]
    (pause,) = moments(Event(5.0, 155.0, EventKind.LONG_PAUSE), words=unsure)
    assert pause.text.startswith("You stopped for 2 minutes here.")


def test_general_praise_gives_way_to_particular_praise():
    chosen = moments(Event(0.0, 9.0, EventKind.TALK), Event(0.0, 9.0, EventKind.UPRIGHT))
    assert [moment.template for moment in chosen] == ["upright"]


def test_a_learners_words_stay_text():
    (rush,) = moments(Event(7.0, 13.0, EventKind.FAST_SPEECH, VALUES))
    assert "“$pace and he is…”" in rush.text


def test_a_reader_may_look_at_the_text():
    looking_down = Event(2.0, 9.0, EventKind.LOOKING_DOWN)
    assert moments(looking_down)
    assert not moments(looking_down, reading=True)


def test_no_praise_for_speaking_when_nothing_was_said():
    silent = (EventKind.GESTURE, EventKind.LOOKING_AT_CAMERA, EventKind.UPRIGHT)
    assert moments(*(Event(0.0, 9.0, kind) for kind in silent), words=[]) == []


def test_few_points_varied_and_the_longest_first():
    pauses = [
        Event(float(start), start + 2.0 + start, EventKind.LONG_PAUSE) for start in range(1, 9)
    ]
    leading = {template.event for template in shipped_templates() if template.leads}
    left_out = {EventKind.LONG_PAUSE, *leading}
    others = [Event(2.0, 9.0, kind, VALUES) for kind in EventKind if kind not in left_out]
    chosen = moments(*pauses, *others)
    steps = [moment for moment in chosen if moment.kind == "next_step"]
    assert len(chosen) == sum(MOST_OF_KIND.values())
    assert chosen[0].kind == "strength"
    assert [step.start for step in steps if step.template == "long-pause"] == [8.0]
    assert len({step.template for step in steps}) == len(steps)


def templates_of(*events, **options):
    return [moment.template for moment in moments(*events, **options)]


@pytest.mark.parametrize("kind", [EventKind.OTHER_TEXT, EventKind.OFF_TOPIC])
def test_the_wrong_task_is_said_before_any_praise(kind):
    first, second = moments(Event(0.0, 9.0, EventKind.FLOWING_SPEECH), Event(0.0, 9.0, kind))
    assert (first.topic, second.kind) == ("relevance", "strength")


def test_another_text_gets_no_remarks_on_single_words():
    kinds = [EventKind.SKIPPED_WORDS, EventKind.ACCURATE_READING, EventKind.WORD_TO_PRACTISE]
    events = [Event(2.0, 9.0, kind, VALUES) for kind in (*kinds, EventKind.OTHER_TEXT)]
    assert templates_of(*events, reading=True) == ["other-text"]


def test_the_word_is_named():
    kinds = (EventKind.TARGET_WORD, EventKind.WORD_TO_PRACTISE)
    target, practice = moments(*(Event(2.0, 9.0, kind) for kind in kinds))
    assert "“my dog”" in target.text
    assert "“dogs”" in practice.text


def test_the_skip_with_most_words_is_the_one_told():
    few, more = (
        Event(start, end, EventKind.SKIPPED_WORDS, {"count": count})
        for start, end, count in ((1.0, 4.0, 2), (5.0, 5.5, 6))
    )
    (skip,) = moments(few, more)
    assert "6 words of the text after “My dog”" in skip.text


@pytest.mark.parametrize("kind", [EventKind.FILLER, EventKind.REPEAT, EventKind.RESTART])
def test_hesitations_are_mentioned_once_and_only_when_frequent(kind):
    events = [Event(start, start + 0.5, kind) for start in range(6)]
    assert len(moments(*events, talk_seconds=30)) == 1
    assert not moments(*events, talk_seconds=300)
    assert not moments(*events[:2], talk_seconds=5)


def test_other_voices_are_mentioned_only_when_there_is_much_of_them():
    voices = [Event(start, start + 2.0, EventKind.OTHER_VOICES) for start in (0.0, 5.0, 10.0)]
    assert templates_of(*voices) == ["other-voices"]
    assert not moments(*voices, talk_seconds=300)
    assert not moments(voices[0], talk_seconds=3)


def test_noise_gets_one_notice():
    kinds = (EventKind.NOISY_SOUND, EventKind.TOO_NOISY_TO_SCORE, EventKind.OTHER_VOICES)
    assert templates_of(*(Event(0.0, 9.0, kind) for kind in kinds)) == ["too-noisy-to-score"]


def test_too_much_noise_is_said_first_and_the_sound_is_not_praised():
    praised = (EventKind.FLOWING_SPEECH, EventKind.LIVELY_VOICE, EventKind.TALK)
    kinds = (*praised, EventKind.OFF_TOPIC, EventKind.TOO_NOISY_TO_SCORE)
    events = [Event(0.0, 9.0, kind) for kind in kinds]
    assert templates_of(*events) == ["too-noisy-to-score", "had-a-go"]


@pytest.mark.parametrize("reading", [True, False])
def test_the_two_longest_pauses_are_told_in_time_order(reading):
    spans = ((1.0, 3.0), (4.0, 7.0), (8.0, 14.0))
    pauses = moments(*(Event(*span, EventKind.LONG_PAUSE) for span in spans), reading=reading)
    assert [pause.start for pause in pauses] == [4.0, 8.0]


def test_a_second_skipped_passage_is_told_too():
    skips = [Event(at, at + 1, EventKind.SKIPPED_WORDS, {"count": 8 + at}) for at in (3.0, 9.0)]
    told = [(moment.template, moment.start) for moment in moments(*skips, reading=True)]
    assert told == [("part-not-read", 3.0), ("part-not-read", 9.0)]


@pytest.mark.parametrize(
    ("text", "starts", "quoted"),
    [
        ("Did he leave them here?", (0, 1, 2, 3, 4), "he leave them here"),
        ("Of life then. Did he", (1, 2, None, 3, 4), "Did he"),
        ("“Come here!” he said,", (1, 2, 3, 4), "he said"),
        ("Go home. Sit down.", (3, 4, 1, 2), "Go home"),
        ("Another text altogether", (None, None, None), "My dog"),
    ],
)
def test_a_reading_is_quoted_from_its_marked_text(text, starts, quoted):
    marked = [
        MarkedWord(word, Mark.SKIPPED) if at is None else MarkedWord(word, Mark.READ, at, at + 1)
        for word, at in zip(text.split(), starts, strict=True)
    ]
    (pause,) = moments(Event(5.0, 8.0, EventKind.LONG_PAUSE), reading=True, marked=marked)
    assert f"after “{quoted}”" in pause.text
