from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.report import Report


def report_part(viewer: Person, recording: Recording, report: Report) -> dict[str, object]:
    return {}
