from oracy_backend.speaking.models import Recording
from oracy_inference.feedback.guidance import Guidance


def guidance_for(recording: Recording) -> Guidance:
    return Guidance()
