from oracy_backend.speaking.models import Recording
from oracy_inference.schema.brief import Brief


def brief_of(recording: Recording) -> Brief:
    task = recording.session.task
    return task.brief if task else Brief()
