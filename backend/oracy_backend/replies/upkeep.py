from django.db.models import Q

from oracy_backend.replies.models import ReplyKind
from oracy_backend.reports.selectors import current_report
from oracy_backend.speaking.models import Recording


def forget_gone_moments(recording: Recording) -> None:
    """A question outlives an observed moment, as one about that time. Nothing else does."""
    about_moments = recording.replies.exclude(moment="")
    if about_moments.exists() and (report := current_report(recording)):
        keys = [moment.key for moment in report.speakers[0].feedback]
        gone = about_moments.exclude(moment__in=keys)
        gone.filter(Q(kind=ReplyKind.DISPUTE) | Q(estimate__isnull=False)).delete()
