"""Everything that a report says about the picture."""

from oracy_inference.schema.media import MediaInfo
from oracy_inference.schema.picture_tracks import PictureTracks
from oracy_inference.schema.report import Event, EventKind, Speaker, Topic
from oracy_inference.schema.translation import gettext_noop
from oracy_inference.scoring.combine import combine
from oracy_inference.scoring.picture.clarity import clarity_findings, too_dark
from oracy_inference.scoring.picture.framing import framing_findings
from oracy_inference.scoring.picture.gaze import gaze_findings
from oracy_inference.scoring.picture.gestures import gesture_findings
from oracy_inference.scoring.picture.learner import follow_learner
from oracy_inference.scoring.picture.movements import movement_findings
from oracy_inference.scoring.picture.posture import posture_findings

NO_PICTURE = gettext_noop("This recording has no picture.")
NO_FACE = gettext_noop("We could not see a face in the picture.")
TOO_DARK_FOR_A_FACE = gettext_noop("The picture is too dark to see a face.")
FINDERS = (
    gaze_findings,
    movement_findings,
    posture_findings,
    gesture_findings,
    clarity_findings,
    framing_findings,
)


def _nobody_seen(reason: str) -> Speaker:
    topics = (Topic.FACE, Topic.GAZE, Topic.POSTURE, Topic.GESTURES)
    return Speaker(coverage={"face": 0.0, "body": 0.0}, not_measured=dict.fromkeys(topics, reason))


def picture_findings(segments: list[PictureTracks], media: MediaInfo) -> Speaker:
    learner = follow_learner(segments, media.duration)
    if not learner.time.size:
        return _nobody_seen(NO_PICTURE)
    if not learner.face.quality.any():
        if too_dark(learner).mean() <= 0.5:
            return _nobody_seen(NO_FACE)
        darkness = Speaker(events=[Event(0.0, learner.end, EventKind.TOO_DARK)])
        return combine(_nobody_seen(TOO_DARK_FOR_A_FACE), darkness)
    coverage = {
        name: round(float((track.quality > 0).mean()), 3)
        for name, track in (("face", learner.face), ("body", learner.body))
    }
    return combine(Speaker(coverage=coverage), *(find(learner) for find in FINDERS))
