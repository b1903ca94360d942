"""Reports made up for the tests of how a report is shown."""

from msgspec.structs import replace

from oracy_inference.schema.report import Lane, Measure, Moment, Report, Span, Speaker, Topic, Word

MARKUP = '</script><img src=x onerror="document.title=1"><b>&amp;'
SENTENCE = ["I", "like", "to", "walk", "by", "the", "river."]


def moment(start, kind, title):
    return Moment(start, start + 1, "sample", kind, Topic.PACE, title, f"About {title}.")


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


def report_of(speaker, duration=30, has_picture=True):
    return Report(
        duration=duration, has_picture=has_picture, has_sound=True, models={}, speakers=[speaker]
    )


def report_full_of_markup():
    report = spoken_report(
        words=[Word(0, 2, MARKUP, 0.9)],
        feedback=[moment(15, "strength", MARKUP)],
        not_measured={Topic.GESTURES: MARKUP},
    )
    return replace(report, read_aloud_text=MARKUP)
