"""Puts findings and feedback together as the report."""

from msgspec.structs import replace

from oracy_inference.feedback.estimate import INFERRED_TOPICS, TURNED_OFF
from oracy_inference.feedback.guidance import USUAL, Guidance
from oracy_inference.feedback.moments import observed_moments
from oracy_inference.feedback.teaching import teaching_events
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.report import Report, Speaker
from oracy_inference.schema.tracks import RecordingTracks, SegmentTracks


def write_report(
    tracks: RecordingTracks, findings: Speaker, brief: Brief, guidance: Guidance = USUAL
) -> Report:
    segments: list[SegmentTracks] = [*tracks.picture, *tracks.sound]
    speaker = replace(
        findings,
        teaching_events=teaching_events(findings),
        not_measured=findings.not_measured | dict.fromkeys(INFERRED_TOPICS, TURNED_OFF),
    )
    report = Report(
        duration=round(tracks.media.duration, 2),
        has_picture=tracks.media.picture is not None,
        has_sound=tracks.media.sound is not None,
        read_aloud_text=brief.read_aloud_text,
        models={job: model for segment in segments for job, model in segment.models.items()},
        speakers=[speaker],
    )
    speaker.feedback = observed_moments(report, guidance)
    return report
