from datetime import date, timedelta

from django.core.exceptions import ValidationError
from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from oracy_frontend.progress.records import Period


class Recent(TextChoices):
    MONTH = "month", _("1 month")
    FOUR_MONTHS = "four_months", _("4 months")
    YEAR = "year", _("1 year")
    ALL = "all", _("All")


USUAL = Recent.FOUR_MONTHS  # about a term
DAYS = {Recent.MONTH: 31, Recent.FOUR_MONTHS: 123, Recent.YEAR: 366}


def period_of(period: str = "", start: date | None = None, end: date | None = None) -> Period:
    """Dates, where there are any, count instead of `period`. The school's zone must be active."""
    today = timezone.localdate()
    if start and end and end < start:
        raise ValidationError({"end": gettext("The last day cannot be before the first day.")})
    if start or end:
        return Period(start, end or max(today, start or today))
    days = DAYS.get(Recent(period or USUAL))
    return Period(today - timedelta(days=days - 1) if days else None, today)
