"""Fits the face network to the votes on FER+."""

from pathlib import Path

import torch
from safetensors.torch import load_file

from oracy_inference.emotion.networks.face import FaceNetwork
from oracy_inference.emotion.networks.files import save_weights
from oracy_inference.pretrained.resnet import RESNET, WEIGHTS_FILE
from oracy_inference.schema.emotions import FACE_EMOTIONS, Emotion
from oracy_inference.training.data import DataError
from oracy_inference.training.face.data import Faces, read_faces
from oracy_inference.training.face.fitting import Examples, calibrate, fit
from oracy_inference.training.face.meshes import closed_lips
from oracy_inference.weights import FACE_FILE

EPOCHS = 12
LEARNING_RATES = (2e-3, 1e-3)  # one round for each


def examples_of(faces: Faces) -> Examples:
    crops = faces.crops[~faces.held_out]
    return Examples(crops, faces.votes[~faces.held_out], closed_lips(crops))


def pretrained_network(*, multi_scale: bool = True) -> FaceNetwork:
    network = FaceNetwork(multi_scale=multi_scale)
    network.trunk.start_from(load_file(RESNET.fetch() / WEIGHTS_FILE))
    return network


def train(data: Path, out: Path, seed: int) -> None:
    faces = read_faces(data, "train")
    held_labels = faces.labels[faces.held_out]
    if FACE_EMOTIONS.index(Emotion.NEUTRAL) not in held_labels or faces.held_out.all():
        raise DataError(f"{data / 'ferplus'} has too few train faces to hold neutral ones out.")
    torch.manual_seed(seed)
    network = pretrained_network()
    examples = examples_of(faces)
    for learning_rate in LEARNING_RATES:
        fit(network, examples, EPOCHS, learning_rate)
    calibrate(network, faces.crops[faces.held_out], held_labels)
    save_weights(network, out / FACE_FILE)
