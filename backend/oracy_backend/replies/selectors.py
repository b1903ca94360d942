from oracy_backend.speaking.models import Recording
from oracy_inference.schema.edits import Edit


def accepted_edits(recording: Recording) -> list[Edit]:
    return []
