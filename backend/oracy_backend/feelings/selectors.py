from oracy_backend.feelings.models import Answer, StoredCorrection, StoredEstimate
from oracy_backend.speaking.models import Recording
from oracy_backend.speaking.selectors import of_recorder
from oracy_inference.schema.estimate import Estimate
from oracy_inference.schema.report import Correction, StateName


def answer_of(recording: Recording) -> Answer | None:
    return Answer.objects.filter(of_recorder(recording)).first()


def estimate_of(recording: Recording) -> Estimate | None:
    stored = StoredEstimate.objects.filter(of_recorder(recording)).first()
    return stored.estimate if stored else None


def corrections_of(recording: Recording) -> list[Correction]:
    return [
        Correction(stored.start, stored.end, StateName(stored.state) if stored.state else None)
        for stored in StoredCorrection.objects.filter(of_recorder(recording))
    ]
