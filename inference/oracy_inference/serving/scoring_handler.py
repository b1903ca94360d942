from oracy_inference.evidence.choice import choose_frames
from oracy_inference.schema.brief import ScoringRequest
from oracy_inference.schema.evidence import ChoiceRequest
from oracy_inference.scoring.endpoint import score
from oracy_inference.serving.handling import Batch, answer


def handle(batch: Batch | None, _context: object) -> list[bytes] | None:
    """TorchServe calls this once with no batch, to load the model."""
    return None if batch is None else answer(batch, ScoringRequest | ChoiceRequest, _answer)


def _answer(request: ScoringRequest | ChoiceRequest) -> object:
    if isinstance(request, ChoiceRequest):
        return choose_frames(request)
    return score(request.tracks, request.brief)
