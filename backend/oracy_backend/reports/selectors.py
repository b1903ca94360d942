"""A report is read with its estimate and with what teachers added, which are stored apart."""

import msgspec

from oracy_backend.feelings.selectors import corrections_of, estimate_of
from oracy_backend.replies.selectors import teacher_marks_of
from oracy_backend.reports.models import ReportVersion
from oracy_backend.speaking.models import Recording
from oracy_backend.speaking.selectors import of_recorder
from oracy_inference.feedback.corrections import with_corrections
from oracy_inference.feedback.estimate import with_estimate
from oracy_inference.feedback.teaching import with_teacher_marks
from oracy_inference.schema.report import Report


def observed_report(recording: Recording) -> Report | None:
    """The current version as it is stored, with nothing inferred."""
    versions = ReportVersion.objects.filter(of_recorder(recording))
    document = versions.values_list("document", flat=True).first()
    return None if document is None else msgspec.json.decode(document, type=Report)


def current_report(recording: Recording) -> Report | None:
    report = observed_report(recording)
    if report is None:
        return None
    if estimate := estimate_of(recording):
        report = with_estimate(report, estimate)
    report = with_teacher_marks(report, teacher_marks_of(recording))
    return with_corrections(report, corrections_of(recording))
