"""`oracy evaluate face`: agreement with the votes on FER+, and smiles in posed photographs."""

from pathlib import Path

import numpy as np
from scipy.special import softmax

from oracy_inference.emotion.networks.face import served_face_network
from oracy_inference.schema.emotions import FACE_EMOTIONS
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.face.bodies import upright_bodies
from oracy_inference.training.face.data import read_faces
from oracy_inference.training.face.smiles import smile_figures
from oracy_inference.training.statistics import mean, rounded, with_interval


def evaluate(data: Path, seed: int) -> Figures:
    faces = read_faces(data, "dev")
    network, bodies = served_face_network(), upright_bodies(len(faces.crops)).numpy()
    chances = softmax(network.read(faces.crops, bodies), axis=1)
    right = chances.argmax(axis=1) == faces.labels
    right_alone = network.read(faces.crops, np.zeros_like(bodies)).argmax(axis=1) == faces.labels
    # FER+ does not say who is who, so each face is resampled as a person of its own.
    people = list(map(str, range(len(right))))
    accuracy = with_interval(lambda rows: mean(right[rows]), people, seed)
    classes = {str(name): right[faces.labels == at] for at, name in enumerate(FACE_EMOTIONS)}
    tied = (faces.votes == faces.votes.max(axis=1, keepdims=True)).sum(axis=1) > 1
    return {
        "faces": len(right),
        "accuracy": accuracy["value"],
        "interval": accuracy["interval"],
        "accuracy_without_attention": rounded(mean(right_alone)),
        "tied_votes": rounded(mean(tied)),
        "accuracy_without_ties": rounded(mean(right[~tied])),
        "mean_confidence": rounded(mean(chances.max(axis=1))),
        "balanced_accuracy": rounded(mean([mean(each) for each in classes.values() if each.size])),
        "classes": {
            name: {"faces": len(each), "recall": rounded(mean(each))}
            for name, each in classes.items()
        },
        "smiles": smile_figures(data, "dev", seed),
    }
