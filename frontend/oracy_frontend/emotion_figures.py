"""How well the shipped emotion models do, for the admin who decides on them.

`docs/emotion.md` and the model cards give the method of each figure.
"""


def emotion_figures() -> list[tuple[str, str]]:
    return []
