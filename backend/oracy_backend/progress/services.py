import msgspec

from oracy_backend.progress.models import StoredSummary
from oracy_backend.speaking.models import Recording
from oracy_frontend.progress.summary import summarise
from oracy_inference.schema.report import Report


def keep_summary(recording: Recording, report: Report) -> None:
    """Call it with each new version of a report."""
    StoredSummary.objects.update_or_create(
        school_id=recording.school_id,
        recording=recording,
        defaults={"document": msgspec.json.encode(summarise(report)).decode()},
    )
