"""Reports made up for the tests of how a report is shown."""

from html import unescape
from io import BytesIO

import av
import cv2
import numpy as np
from django.utils.html import strip_tags
from msgspec.structs import replace

from oracy_frontend.standalone import render_report_page
from oracy_inference.schema.estimate import Estimate
from oracy_inference.schema.report import (
    Attribution,
    Channel,
    Evidence,
    Landmarks,
    Lane,
    Mark,
    MarkedWord,
    Measure,
    Moment,
    PracticeWord,
    Report,
    Sentence,
    Skill,
    Span,
    Speaker,
    State,
    StateName,
    Still,
    TargetWord,
    TeachingEvent,
    TeachingKind,
    Topic,
    Transition,
    Word,
)

MARKUP = '</script><img src=x onerror="document.title=1"><b>&amp;'
SENTENCE = ["I", "like", "to", "walk", "by", "the", "river."]
SCORES = {Skill.FLUENCY: 7.4, Skill.PROSODY: 6.9, Skill.PRONUNCIATION: 8.0, Skill.OVERALL: 7.1}
RANGES = {skill: (score - 0.9, score + 0.7) for skill, score in SCORES.items()}
WEIGHTS = {Channel.FACE: 0.3, Channel.VOICE: 0.7, Channel.POSE: 0.0}
ESTIMATE = Estimate(
    states=[
        State(0, 8, StateName.NERVOUSNESS, 0.6, WEIGHTS, [Evidence.VOICE, Evidence.FIDGETING]),
        State(8, 20, StateName.CONFIDENCE, 0.7, WEIGHTS, [Evidence.EXPRESSION]),
        State(25, 30, StateName.FATIGUE, 0.5, {Channel.FACE: 1.0}, [Evidence.EYE_CLOSURE]),
    ],
    transitions=[Transition(8, StateName.NERVOUSNESS, StateName.CONFIDENCE), Transition(23)],
    pulse_bpm=81.6,
    models={"emotion": "sample"},
)


def text_of(report):
    return " ".join(unescape(strip_tags(main_of(report))).split())


def main_of(report, title="Sample", media_href="sample.mp4"):
    page = render_report_page(report, title, media_href)
    return page[page.index("<main") : page.index("</main>")]


def moment(start, kind, title, **changes):
    found = Moment(
        start,
        start + 1,
        template="sample",
        kind=kind,
        topic=Topic.PACE,
        title=title,
        text=f"About {title}.",
        simple_text=f"On {title}.",
        exercise="Say it again.",
        leads=True,
    )
    return replace(found, **changes)


def still(time, landmarks=Landmarks.FACE, attribution=None):
    _, jpeg = cv2.imencode(".jpg", np.full((270, 360, 3), 5 * time % 256, np.uint8))
    return Still(time, 360, 270, jpeg.tobytes(), landmarks, attribution)


def guessed_moment(start=12):
    on_the_mouth = [[heat] * 6 for heat in (0, 0.1, 0.3, 0.2, 1, 0.4)]
    attribution = Attribution(on_the_mouth, {"head": 0.2, "left_shoulder": 1.0})
    picture = still(start, attribution=attribution)
    return moment(start, "strength", "Sure", state=StateName.CONFIDENCE, still=picture, leads=False)


def spoken_report(duration=30, **changes):
    """A word every half second, but for a pause from 7 s to 10 s."""
    steps = duration * 2
    starts = [step / 2 for step in range(steps) if not 14 <= step < 20]
    speaker = Speaker(
        words=[
            Word(start, start + 0.4, SENTENCE[number % len(SENTENCE)], 0.9)
            for number, start in enumerate(starts)
        ],
        pauses=[Span(7, 10)],
        measures={Measure.WORDS_PER_MINUTE: 120, Measure.CAMERA_SHARE: 0.75},
        timeline={
            Lane.PACE: [120.0] * steps,
            Lane.CAMERA: [1.0] * 10 + [0.0] * 10 + [None] * (steps - 20),
        },
        feedback=[moment(2, "strength", "Steady"), moment(20, "next_step", "Look up")],
    )
    return report_of(replace(speaker, **changes), duration)


def mp3_tone():
    file = BytesIO()
    tone = 0.2 * np.sin(np.arange(8000, dtype=np.float32) / 5)
    with av.open(file, "w", format="mp3") as container:
        stream = container.add_stream("mp3", 16_000, layout="mono")
        frame = av.AudioFrame.from_ndarray(tone[np.newaxis], format="fltp", layout="mono")
        frame.sample_rate = 16_000
        container.mux([*stream.encode(frame), *stream.encode()])
    return file.getvalue()


def reading_report(duration=30, unread=0, **changes):
    """One mistake of each kind in the first line, and `unread` words after the last one read."""
    words = spoken_report(duration).speakers[0].words
    marked = [MarkedWord(word.text, Mark.READ, word.start, word.end) for word in words]
    marked[1:5] = [
        MarkedWord("really", Mark.SKIPPED),
        MarkedWord("love", Mark.REPLACED, 0.5, 0.9, heard="like"),
        marked[2],
        replace(marked[3], unclear=True),
        replace(marked[4], mark=Mark.ADDED),
    ]
    marked += [MarkedWord("later", Mark.SKIPPED)] * unread
    found = {
        "reading": marked,
        "practice_words": [PracticeWord(1.5, 1.9, "walk", mp3_tone())],
        "measures": {Measure.WORDS_CORRECT_PER_MINUTE: 104.2, Measure.TEXT_READ_SHARE: 0.96},
    }
    report = spoken_report(duration, **{"scores": SCORES, "score_ranges": RANGES} | found | changes)
    text = " ".join(word.text for word in marked if word.mark != Mark.ADDED)
    return replace(report, read_aloud_text=text)


def answer_report(**changes):
    found = {
        "target_words": [TargetWord("by the river", [Span(2, 3.4)]), TargetWord("bridge", [])],
        "on_topic": True,
        "measures": {Measure.FILLERS_AT_LEAST: 3, Measure.REPEATS_AT_LEAST: 0},
    }
    return spoken_report(**{"scores": SCORES, "score_ranges": RANGES} | found | changes)


def evidence_report(duration=30, **changes):
    """Moments with each sort of evidence, and a teaching event of each kind that Oracy finds."""
    again = Sentence(3.5, 6.9, " ".join(SENTENCE))
    found = {
        "feedback": [
            moment(2, "strength", "Steady", still=still(2, Landmarks.EYES), lane=Lane.CAMERA),
            moment(7, "next_step", "Go on", end=10, lane=Lane.PACE, sentence=again),
            moment(20, "next_step", "Look up", still=still(20, None)),
            moment(25, "notice", "Light", still=still(25, Landmarks.FRAMING), leads=False),
        ],
        "teaching_events": [
            TeachingEvent(0, TeachingKind.START),
            TeachingEvent(3, TeachingKind.TARGET_WORD, "river"),
            TeachingEvent(11, TeachingKind.UNFAMILIAR_WORD, "estuary"),
            TeachingEvent(15, TeachingKind.QUESTION, "Do you like it?"),
            TeachingEvent(duration - 0.1, TeachingKind.END),
        ],
    }
    return answer_report(duration=duration, **found | changes)


def long_estimate(duration):
    """A new state every 5 s, and nothing in the second half."""
    names, starts = list(StateName), range(0, duration // 2, 5)
    states = [State(at, at + 5, names[at // 5 % 5], 0.5, WEIGHTS, [Evidence.GAZE]) for at in starts]
    return Estimate(states, [Transition(at) for at in starts[1:]])


def report_of(speaker, duration=30, has_picture=True):
    return Report(
        duration=duration, has_picture=has_picture, has_sound=True, models={}, speakers=[speaker]
    )


def report_full_of_markup():
    report = spoken_report(
        words=[Word(0, 2, MARKUP, 0.9)],
        feedback=[moment(15, "strength", MARKUP, exercise=MARKUP)],
        teaching_events=[TeachingEvent(15, TeachingKind.TEACHER_MARK, MARKUP)],
        not_measured={Topic.GESTURES: MARKUP, Topic.SCORES: MARKUP},
        target_words=[TargetWord(MARKUP, [Span(0, 2)]), TargetWord(MARKUP, [])],
        practice_words=[PracticeWord(0, 2, MARKUP, MARKUP.encode())],
    )
    return replace(report, read_aloud_text=MARKUP)
