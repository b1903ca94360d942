from django.db.models import Count

from oracy_backend.practice.access import practices_for
from oracy_backend.practice.selectors import practice_of
from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.report import Report


def report_part(viewer: Person, recording: Recording, report: Report) -> dict[str, object]:
    if viewer.id != recording.recorded_by_id:
        return {}
    own = practices_for(viewer).filter(recording=recording).order_by("start", "id")
    practised = list(own.annotate(count=Count("takes__session__recordings")).filter(count__gt=0))
    speaker = report.speakers[0]
    offered = [moment for moment in speaker.feedback if moment.sentence]
    return {
        "practice_offered": {moment.key for moment in offered},
        "practice_done": {m.key for m in offered if practice_of(m, speaker, practised)},
        "practice_sentences": practised,
    }
