import msgspec

from oracy_backend.progress.services import keep_summary
from oracy_backend.reports.models import ReportVersion
from oracy_backend.speaking.models import Recording
from oracy_backend.speaking.selectors import recorder_of
from oracy_inference.schema.report import Report


def add_report_version(recording: Recording, report: Report) -> ReportVersion:
    participant = recorder_of(recording)
    latest = participant.report_versions.values_list("number", flat=True).first() or 0
    keep_summary(recording, report)
    return participant.report_versions.create(
        school_id=recording.school_id,
        number=latest + 1,
        document=msgspec.json.encode(report).decode(),
    )
