"""Real recordings and photographs, when ORACY_DATA names their folder."""

import csv

import cv2
import numpy as np
import pytest

from oracy_inference.media.cutting import cut
from oracy_inference.media.probe import probe
from oracy_inference.perception.picture.eyes import read_eyes
from oracy_inference.perception.picture.face import detect_faces, settle_mesh, whole_view
from oracy_inference.perception.picture.geometry import face_features, head_pose
from oracy_inference.perception.picture.light import face_light
from oracy_inference.perception.picture.networks import Networks
from oracy_inference.perception.picture.perceiver import PicturePerceiver
from oracy_inference.pretrained.landmarks import LANDMARKS
from oracy_inference.schema.media import PictureSegment
from oracy_inference.schema.picture_tracks import Feature
from oracy_inference.schema.report import EventKind, Measure, Topic
from oracy_inference.scoring.picture.action_units import NARROWEST_OPEN_EYES
from oracy_inference.scoring.picture.clarity import DIM_FACE, LEAST_SHARPNESS
from oracy_inference.scoring.picture.findings import picture_findings
from oracy_inference.scoring.picture.gaze import CAMERA_CONE, SCREEN_LIMITS

PRAISE = {EventKind.LOOKING_AT_CAMERA, EventKind.UPRIGHT, EventKind.GESTURE}
REALLY_THERE = {
    # She acts grief with her eyes shut for the first five seconds, and ends smiling.
    "camera/closeup_expressions.mp4": {EventKind.EYES_CLOSED, EventKind.SMILE},
    "camera/portrait_seated.mp4": {EventKind.BROWS_LOWERED, EventKind.NOD},
    "camera/noncommercial_still_face_30s.mp4": {EventKind.TOO_CLOSE},
    "camera/portrait_standing.mp4": {EventKind.SMILE, EventKind.BROWS_RAISED, EventKind.NOD},
}


def labels(folder):
    with (folder / "labels.csv").open(newline="") as file:
        rows = list(csv.DictReader(file))
    assert rows
    return rows


@pytest.fixture(scope="module")
def find():
    perceiver = PicturePerceiver()

    def findings_of(path):
        media = probe(path)
        pictures = (each for each in cut(path, media) if isinstance(each, PictureSegment))
        return picture_findings([perceiver.perceive(each).compact() for each in pictures], media)

    return findings_of


def test_everyone_is_tracked_and_nobody_is_wrongly_faulted(data_folder, find):
    for row in labels(data_folder / "people-video"):
        name = row["file"]
        findings = find(data_folder / "people-video" / name)
        faults = {event.kind for event in findings.events} - PRAISE

        assert findings.coverage["face"] >= 0.9, name
        assert findings.coverage["body"] >= 0.9, name
        assert faults == REALLY_THERE.get(name, set()), name
        if name.startswith("gestures/"):
            assert findings.measures[Measure.GESTURE_COUNT] >= 1, name
        if name.startswith("grid/"):
            assert Topic.GESTURES in findings.not_measured, name


def test_cartoons_animals_and_things_have_no_face(data_folder, find):
    patterns = ("no_face*", "*bunny*", "bbb_*x*", "bear-vp9*", "silent-black*", "chrome*")
    for pattern in patterns:
        paths = list((data_folder / "media-formats").glob(pattern))
        assert paths, pattern
        for path in paths:
            findings = find(path)
            kinds = [EventKind.TOO_DARK] if "black" in path.name else []
            assert findings.coverage["face"] == 0, path.name
            assert [event.kind for event in findings.events] == kinds, path.name


def test_a_face_that_gives_way_to_a_cartoon_is_out_of_frame(data_folder, find):
    (event,) = find(data_folder / "media-formats" / "face_noface.mov").events

    assert event.kind == EventKind.OUT_OF_FRAME
    assert (event.start, event.end) == pytest.approx((2.4, 6.4), abs=0.2)


def test_no_studio_portrait_is_faulted_and_smiles_widen_the_mouth(data_folder):
    networks = Networks(LANDMARKS.fetch())
    widths = {"neutral": {}, "smiling": {}}
    for row in labels(data_folder / "london-faces"):
        image = cv2.imread(data_folder / "london-faces" / row["file"], cv2.IMREAD_COLOR_RGB)
        place = detect_faces(networks.face_detector, image, whole_view(image))[0]
        face = settle_mesh(networks.mesh, image, place)
        eyes = read_eyes(networks.iris, image, face)
        gaze = head_pose(face.mesh[None])[0, :2] + eyes.turn
        highlights, sharpness = face_light(image, face)

        assert np.hypot(*(gaze - np.clip(gaze, *SCREEN_LIMITS)) / CAMERA_CONE) < 1, row
        assert eyes.opening > NARROWEST_OPEN_EYES, row
        assert highlights > DIM_FACE, row
        assert sharpness > LEAST_SHARPNESS, row
        width = face_features(face.mesh[None])[0, Feature.MOUTH_WIDTH]
        widths[row["expression"]][row["speaker"]] = width

    wider = [widths["smiling"][sitter] > width for sitter, width in widths["neutral"].items()]
    assert np.mean(wider) > 0.9
