import msgspec

from oracy_backend.progress.models import StoredSummary
from oracy_backend.speaking.models import Recording
from oracy_frontend.progress.summary import summarise
from oracy_inference.schema.report import Report


def keep_summary(recording: Recording, report: Report) -> None:
    """Call it with each new version of a report."""
    summary = summarise(report)
    document = msgspec.json.encode(summary).decode()
    StoredSummary.objects.update_or_create(
        school_id=recording.school_id,
        recording=recording,
        defaults={"is_reading": summary.is_reading, "document": document},
    )
