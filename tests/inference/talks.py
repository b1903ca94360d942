"""Reports of made-up talks, from a short notation. Its items are joined by semicolons:

long_pause 9-12 [name=value]   an event, or a state       reading, on_topic, fluency SCORE
words_per_minute=130           a measure                  say TEXT; step SECONDS (for each word)
target WORD [3-4]              practise WORD 3-4          gap PLACE SECONDS (before that word)
replace PLACE HEARD            add PLACE COUNT            question TIME (a teacher's mark)
transition TIME FROM TO        last TEMPLATE, or last MEASURE=VALUE
"""

from oracy_inference.feedback.estimate import with_estimate
from oracy_inference.feedback.guidance import Guidance
from oracy_inference.feedback.teaching import teaching_events, with_teacher_marks
from oracy_inference.feedback.templates import shipped_templates
from oracy_inference.schema import report as schema
from oracy_inference.schema.estimate import Estimate
from oracy_inference.schema.report import Event, EventKind, Mark, MarkedWord, Span, Speaker

# Five sentences of four seconds, from 1 s to 21 s.
PLAIN = (
    "There is a small lake near our home. We go there in summer with our family. "
    "The water is cold early in the morning. We eat our lunch under the tall trees. "
    "At six we walk back along the road."
)
READ_FIRST = {"reading", "on_topic", "fluency", "say", "step", "gap", "replace", "add", "question"}


def talk(notation="", **guided):
    """A report with no feedback yet, and its guidance."""
    items = [item.split() for item in notation.split(";") if item.strip()]

    def given(name):
        return [item[1:] for item in items if item[0] == name]

    words = _words(given)
    whole = Span(words[0].start, words[-1].end)
    speaker = Speaker(
        turns=[whole],
        words=words,
        events=[Event(whole.start, whole.end, EventKind.TALK)],
        measures={"word_count": len(words), "speaking_seconds": whole.seconds},
        scores={"fluency": float(*next(iter(given("fluency")), [9.5]))},
        on_topic=True if given("on_topic") else None,
        reading=_marked(words, given) if given("reading") else [],
    )
    estimate, last = Estimate(), Speaker()
    for name, *rest in items:
        _add(speaker, estimate, last, name, rest)
    speaker.measures = {schema.Measure(name): value for name, value in speaker.measures.items()}
    speaker.teaching_events = teaching_events(speaker)
    report = schema.Report(
        duration=max(whole.end + 1, 22),
        has_picture=True,
        has_sound=True,
        read_aloud_text="The text" if given("reading") else None,
        models={},
        speakers=[speaker],
    )
    question = schema.TeachingKind.QUESTION
    marks = [schema.TeachingEvent(float(time), question) for (time,) in given("question")]
    report = with_teacher_marks(with_estimate(report, estimate), marks)
    return report, Guidance(last=last if given("last") else None, **guided)


def _words(given):
    (texts,) = given("say") or [PLAIN.split()]
    ((step,),) = given("step") or [[0.5]]
    gaps = {int(place): float(seconds) for place, seconds in given("gap")}
    words, time = [], 1.0
    for place, text in enumerate(texts):
        start = round(time + gaps.get(place, 0), 2)
        time = round(start + float(step), 2)
        words.append(schema.Word(start, time, text, 0.95))
    return words


def _marked(words, given):
    marked = [MarkedWord(word.text, Mark.READ, word.start, word.end) for word in words]
    for place, heard in given("replace"):
        marked[int(place)].mark, marked[int(place)].heard = Mark.REPLACED, heard
    for place, count in given("add"):
        for word in marked[int(place) :][: int(count)]:
            word.mark = Mark.ADDED
    return marked


def _times(text):
    return map(float, text.split("-"))


def _values(pairs):
    return {name: float(value) for name, value in (pair.split("=") for pair in pairs)}


def _add(speaker, estimate, last, name, rest):
    if "=" in name:
        speaker.measures |= _values([name])
    elif name in list(EventKind):
        speaker.events.append(Event(*_times(rest[0]), EventKind(name), _values(rest[1:])))
    elif name in list(schema.StateName):
        estimate.states.append(schema.State(*_times(rest[0]), schema.StateName(name), 0.7))
    elif name == "transition":
        states = map(schema.StateName, rest[1:])
        estimate.transitions.append(schema.Transition(float(rest[0]), *states))
    elif name == "target":
        uses = [Span(*_times(use)) for use in rest[1:]]
        speaker.target_words.append(schema.TargetWord(rest[0], uses))
        speaker.events += [Event(use.start, use.end, EventKind.TARGET_WORD) for use in uses]
    elif name == "practise":
        speaker.practice_words.append(schema.PracticeWord(*_times(rest[1]), rest[0], b""))
        speaker.events.append(Event(*_times(rest[1]), EventKind.WORD_TO_PRACTISE))
    elif name == "last" and "=" in rest[0]:
        last.measures |= _values(rest)
    elif name == "last":
        wordings = dict.fromkeys(("title", "text", "simple_text", "exercise"), "")
        told = next(template for template in shipped_templates() if template.id == rest[0])
        about = {"template": told.id, "kind": told.kind, "topic": told.topic, "subject": told.on}
        last.feedback.append(schema.Moment(0, 1, **about, **wordings))
    else:
        assert name in READ_FIRST
