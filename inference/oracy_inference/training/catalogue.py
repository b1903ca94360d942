"""What `oracy train` and `oracy evaluate` know. A new model joins by adding a line to each table.

A recipe's module has `train(data, out, seed)`. An evaluation's has `evaluate(data, seed)`, which
gives figures that JSON can hold.
"""

import tempfile
from importlib import import_module
from pathlib import Path

Figures = dict[str, object]

RECIPES = {
    "speech": "speech.recipe",
    "neighbours": "neighbours.recipe",
    "face": "face.recipe",
    "voice": "voice.recipe",
    "pose": "pose.recipe",
    "fusion": "fusion.recipe",
    "emotion": "emotion.recipe",
}
EVALUATIONS = {
    "speech": "speech.agreement",
    "robustness": "speech.robustness",
    "neighbours": "neighbours.evaluation",
    "voice": "voice.evaluation",
    "face": "face.evaluation",
    "pose": "pose.evaluation",
    "pulse": "pulse.evaluation",
    "fusion": "fusion.evaluation",
    "transitions": "transitions.evaluation",
    "states": "emotion.states",
    "emotion": "emotion.agreement",
}


def train(name: str, data: Path, out: Path, seed: int) -> list[Path]:
    """The files written. They appear only at the end, so a stopped run spoils no earlier one."""
    out.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=out) as unfinished:
        import_module(f"{__package__}.{RECIPES[name]}").train(data, Path(unfinished), seed)
        return [file.replace(out / file.name) for file in sorted(Path(unfinished).iterdir())]


def evaluate(name: str, data: Path, seed: int) -> Figures:
    figures: Figures = import_module(f"{__package__}.{EVALUATIONS[name]}").evaluate(data, seed)
    return figures
