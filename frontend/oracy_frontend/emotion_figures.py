"""How well the shipped emotion models do, for the admin who decides on them.

`docs/emotion.md` and the model cards give the method of each figure.
"""

from django.utils.translation import gettext as _

from oracy_frontend.report.wording import percent


def emotion_figures() -> list[tuple[str, str]]:
    return [
        (
            percent(0.672),
            _("How often it named the right one of eight acted emotions, in three new voices"),
        ),
    ]
