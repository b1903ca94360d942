import msgspec

from oracy_backend.reports.models import ReportVersion
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.report import Report


def current_report_json(recording: Recording) -> str | None:
    versions = ReportVersion.objects.filter(
        participant__session=recording.session_id, participant__person=recording.recorded_by_id
    )
    return versions.values_list("document", flat=True).first()


def current_report(recording: Recording) -> Report | None:
    document = current_report_json(recording)
    return msgspec.json.decode(document, type=Report) if document else None
