import msgspec

from oracy_backend.reports.models import ReportVersion
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.report import Report


def add_report_version(recording: Recording, report: Report) -> ReportVersion:
    participant = recording.session.participants.get(person=recording.recorded_by_id)
    latest = participant.report_versions.values_list("number", flat=True).first() or 0
    return participant.report_versions.create(
        school_id=recording.school_id,
        number=latest + 1,
        document=msgspec.json.encode(report).decode(),
    )
