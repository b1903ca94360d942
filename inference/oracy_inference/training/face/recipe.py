"""Fits the face network to the votes on FER+, and to a larger network fitted on the same."""

from pathlib import Path

import torch
from safetensors.torch import load_file

from oracy_inference.emotion.networks.face import FaceNetwork
from oracy_inference.emotion.networks.files import save_weights
from oracy_inference.pretrained.pictures import DINO, RESNET, WEIGHTS_FILE
from oracy_inference.schema.emotions import FACE_EMOTIONS, Emotion
from oracy_inference.training.data import DataError
from oracy_inference.training.face.data import Faces, read_faces
from oracy_inference.training.face.fitting import (
    SCHEDULE,
    TEACHER_SCHEDULE,
    Examples,
    calibrate,
    fit,
)
from oracy_inference.training.face.meshes import closed_lips
from oracy_inference.training.face.teacher import Teacher
from oracy_inference.weights import FACE_FILE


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
    teacher, network = Teacher(DINO.fetch()), pretrained_network()
    examples = examples_of(faces)
    fit(teacher, examples, TEACHER_SCHEDULE)
    fit(network, examples, SCHEDULE, teacher)
    calibrate(network, faces.crops[faces.held_out], held_labels)
    save_weights(network, out / FACE_FILE)
