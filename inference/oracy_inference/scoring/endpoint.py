"""The `scoring` endpoint: TorchServe and `oracy analyze` both call this."""

from oracy_inference.schema.brief import Brief
from oracy_inference.schema.report import Speaker
from oracy_inference.schema.tracks import RecordingTracks
from oracy_inference.scoring.combine import combine
from oracy_inference.scoring.picture.findings import picture_findings
from oracy_inference.scoring.sound.findings import sound_findings


def score(tracks: RecordingTracks, brief: Brief) -> Speaker:
    return combine(
        sound_findings(tracks.sound, tracks.media, brief),
        picture_findings(tracks.picture, tracks.media),
    )
