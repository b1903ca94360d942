"""How well the shipped emotion models do, for the admin who decides on them.

`docs/emotion.md` and the model cards give the method of each figure.
"""

from django.utils.translation import gettext as _

from oracy_frontend.report.wording import percent


def emotion_figures() -> list[tuple[str, str]]:
    figures = [
        (0.847, _("How often it named the same one of eight expressions as people did, in photos")),
        (0.688, _("How often it named the right one of eight acted emotions, in three new voices")),
        (0.39, _("The same for six emotions, after learning in another language and studio")),
        (0.63, _("How much of the time that actors played fear it called nervous")),
        (0.011, _("How much of ordinary reading it called nervous or tired, in the worst group")),
    ]
    return [(percent(share), meaning) for share, meaning in figures]
