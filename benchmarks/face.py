"""The face network's other figures: `python -m benchmarks.face COMMAND DATA`."""

from pathlib import Path
from typing import get_args

import click
import numpy as np
import torch
import yaml

from oracy_inference.emotion.networks.face import served_face_network
from oracy_inference.perception.picture.face_view import crop_quality
from oracy_inference.perception.picture.networks import Networks
from oracy_inference.pretrained.landmarks import LANDMARKS
from oracy_inference.schema.emotions import FACE_EMOTIONS
from oracy_inference.training.data import Split, read_clips
from oracy_inference.training.face.bodies import upright_bodies
from oracy_inference.training.face.data import read_faces
from oracy_inference.training.face.fitting import fit
from oracy_inference.training.face.meshes import mesh_of
from oracy_inference.training.face.recipe import LEARNING_RATES, examples_of, pretrained_network
from oracy_inference.training.face.smiles import expression_of, shares, smile_figures
from oracy_inference.training.footage import watch_learner
from oracy_inference.training.serving import Ears

SHORT_EPOCHS = 2
FRAMED_FACES = 800

data_argument = click.argument("data", type=click.Path(exists=True, path_type=Path))


@click.group()
def main() -> None:
    pass


@main.command()
@data_argument
def framing(data: Path) -> None:
    """Where the mesh lies in FER+, which is where perception's crop puts it."""
    network = Networks(LANDMARKS.fetch()).mesh
    crops = read_faces(data, "train").crops[:FRAMED_FACES]
    meshes = np.array([mesh_of(network, crop) for crop in crops])
    x, y, _ = np.nanmedian((meshes.min(axis=1) + meshes.max(axis=1)) / 2, axis=0)
    size = np.nanmedian(np.linalg.norm(meshes[:, 10] - meshes[:, 152], axis=1))
    click.echo(f"centre {x:.2f}, {y:.2f}; forehead to chin {size:.2f}")


@main.command()
@data_argument
def people(data: Path) -> None:
    """Perception's own crops, on both splits: the network was fitted on neither."""
    ears = Ears(with_cues=True)
    for split in get_args(Split):
        clips = read_clips(data / "people-video", split)
        talks = [clip.path for clip in clips if clip.path.parent.name == "grid"]
        logits = np.concatenate([expression_of(watch_learner(ears, talk)).logits for talk in talks])
        talking = {"crops": len(logits), **shares(FACE_EMOTIONS[at] for at in logits.argmax(1))}
        figures = {"talking": talking, "smiles": smile_figures(data, split, 0)}
        click.echo(yaml.safe_dump({split: figures}, sort_keys=False, default_flow_style=None))


@main.command()
@data_argument
def faults(data: Path) -> None:
    """Accuracy and quality on held-out faces that were spoilt."""
    faces = read_faces(data, "train")
    crops, labels = faces.crops[faces.held_out], faces.labels[faces.held_out]
    noise = np.random.default_rng(0).normal(size=crops.shape)
    rows = np.arange(crops.shape[1])[:, np.newaxis] / crops.shape[1]
    for name, spoilt in {
        "as they are": crops,
        "a tenth of the light": crops / 10,
        "a tenth of the light, noise of 3 levels": crops / 10 + 3 * noise,
        "noise of 30 levels": crops + 30 * noise,
        "lower half covered": np.where(rows < 0.5, crops, 128),
    }.items():
        shown = spoilt.round().clip(0, 255).astype(np.uint8)
        logits = served_face_network().read(shown, upright_bodies(len(shown)).numpy())
        accuracy = (logits.argmax(1) == labels).mean()
        click.echo(f"{name}: accuracy {accuracy:.3f}, quality {crop_quality(shown).mean():.2f}")


@main.command()
@data_argument
def ablation(data: Path) -> None:
    """Short fits, scored on the held-out faces."""
    faces = read_faces(data, "train")
    crops, labels = faces.crops[faces.held_out], faces.labels[faces.held_out]
    examples = examples_of(faces)
    for name, multi_scale in {"with the multi-scale map": True, "without": False}.items():
        torch.manual_seed(0)
        network = pretrained_network(multi_scale=multi_scale)
        fit(network, examples, SHORT_EPOCHS, LEARNING_RATES[0])
        logits = network.read(crops, upright_bodies(len(crops)).numpy())
        click.echo(f"{name}: {(logits.argmax(1) == labels).mean():.3f}")


if __name__ == "__main__":
    main()
