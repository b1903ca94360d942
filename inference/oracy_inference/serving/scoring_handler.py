from oracy_inference.schema.brief import ScoringRequest
from oracy_inference.scoring.endpoint import score
from oracy_inference.serving.handling import Batch, answer


def handle(batch: Batch | None, _context: object) -> list[bytes] | None:
    """TorchServe calls this once with no batch, to load the model."""
    if batch is None:
        return None
    return answer(batch, ScoringRequest, lambda request: score(request.tracks, request.brief))
