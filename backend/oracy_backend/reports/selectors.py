"""A report is read with its estimate and its corrections, which are stored apart from it."""

import msgspec

from oracy_backend.feelings.selectors import corrections_of, estimate_of
from oracy_backend.reports.models import ReportVersion
from oracy_backend.speaking.models import Recording
from oracy_backend.speaking.selectors import of_recorder
from oracy_inference.feedback.corrections import with_corrections
from oracy_inference.feedback.estimate import with_estimate
from oracy_inference.schema.report import Report


def current_report(recording: Recording) -> Report | None:
    versions = ReportVersion.objects.filter(of_recorder(recording))
    document = versions.values_list("document", flat=True).first()
    if document is None:
        return None
    report = msgspec.json.decode(document, type=Report)
    if estimate := estimate_of(recording):
        report = with_estimate(report, estimate)
    return with_corrections(report, corrections_of(recording))
