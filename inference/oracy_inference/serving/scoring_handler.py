from oracy_inference.schema.tracks import RecordingTracks
from oracy_inference.scoring.endpoint import score
from oracy_inference.serving.handling import Batch, answer


def handle(batch: Batch | None, _context: object) -> list[bytes] | None:
    """TorchServe calls this once with no batch, to load the model."""
    return None if batch is None else answer(batch, RecordingTracks, score)
