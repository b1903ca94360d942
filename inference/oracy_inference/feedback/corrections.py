"""A teacher's word in the place of an estimate."""

from msgspec.structs import replace

from oracy_inference.schema.report import Correction, Report, Span

TRANSITION_REACH_SECONDS = 2


def with_corrections(report: Report, corrections: list[Correction]) -> Report:
    """They replace their stretches, and the transitions and moments that rest on those."""
    (speaker,) = report.speakers

    def stands(span: Span) -> bool:
        return not any(span.overlaps(correction) for correction in corrections)

    def around(time: float) -> Span:
        return Span(time - TRANSITION_REACH_SECONDS, time + TRANSITION_REACH_SECONDS)

    speaker = replace(
        speaker,
        states=list(filter(stands, speaker.states)),
        transitions=[each for each in speaker.transitions if stands(around(each.time))],
        feedback=[each for each in speaker.feedback if not each.state or stands(each)],
        corrections=corrections,
    )
    return replace(report, speakers=[speaker])
