from oracy_backend.progress.selectors import comparison_of
from oracy_backend.schools.access import learners_for
from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Recording
from oracy_frontend.progress.context import comparison_context
from oracy_inference.schema.report import Report


def report_part(viewer: Person, recording: Recording, report: Report) -> dict[str, object]:
    return {
        "progress_comparison": comparison_context(comparison_of(viewer, recording)),
        # A teacher keeps the work of a learner who has left the class, but not their progress.
        "progress_in_reach": learners_for(viewer).filter(id=recording.recorded_by_id).exists(),
    }
