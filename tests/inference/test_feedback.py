import pytest

from oracy_inference.feedback.moments import MOST_OF_KIND, choose_moments
from oracy_inference.feedback.templates import shipped_templates
from oracy_inference.schema.report import Event, EventKind, Measure, Speaker, Word

TEXT = "I like dogs. My dog is called $pace and he is {0} years old today."
WORDS = [Word(second, second + 1, text, 0.9) for second, text in enumerate(TEXT.split())]
VALUES = {"pace": 250.0, "drop": 18.0}


def moments(*events, reading=False, words=WORDS, long_pauses=0):
    measures = {Measure.WORD_COUNT: len(words), Measure.LONG_PAUSE_COUNT: long_pauses}
    speaker = Speaker(words=words, events=list(events), measures=measures)
    return choose_moments(speaker, reading=reading)


@pytest.mark.parametrize("template", shipped_templates(), ids=lambda template: template.id)
def test_every_template_fires_on_its_event(template):
    values = VALUES | ({"drop": 0.0} if template.id == "quiet-recording" else {})
    (moment,) = moments(
        Event(2.0, 9.0, template.event, values),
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
    others = [Event(2.0, 9.0, kind, VALUES) for kind in EventKind if kind != EventKind.LONG_PAUSE]
    chosen = moments(*pauses, *others)
    steps = [moment for moment in chosen if moment.kind == "next_step"]
    assert len(chosen) == sum(MOST_OF_KIND.values())
    assert chosen[0].kind == "strength"
    assert (steps[0].template, steps[0].start) == ("long-pause", 8.0)
    assert len({step.template for step in steps}) == len(steps)
