"""The face channel, on scikit-image's public-domain portrait of a smiling astronaut."""

import csv
import json
import zipfile
from copy import deepcopy
from dataclasses import replace

import cv2
import numpy as np
import pytest
import torch
from click.testing import CliRunner

from oracy_cli.main import main
from oracy_inference.emotion.networks.attention import PoseAttention, thin_plate
from oracy_inference.emotion.networks.face import FaceNetwork, served_face_network
from oracy_inference.emotion.skeleton import Keypoint
from oracy_inference.perception.picture.body import fit_body
from oracy_inference.perception.picture.face import detect_faces, settle_mesh, whole_view
from oracy_inference.perception.picture.face_view import crop_quality, view_face
from oracy_inference.perception.picture.networks import Networks
from oracy_inference.pretrained.landmarks import LANDMARKS
from oracy_inference.schema.emotions import FACE_EMOTIONS, Emotion
from oracy_inference.training.data import DataError
from oracy_inference.training.face.augment import augmented
from oracy_inference.training.face.bodies import upright_bodies
from oracy_inference.training.face.data import VOTE_COLUMNS, read_faces
from oracy_inference.training.face.fitting import Examples, calibrate, fit
from oracy_inference.training.face.meshes import USUAL_CENTRE, USUAL_SIZE, mesh_of
from oracy_inference.training.face.talking import talking
from tests.inference.test_picture_perception import room, stand

NEUTRAL, HAPPY = (FACE_EMOTIONS.index(each) for each in (Emotion.NEUTRAL, Emotion.HAPPY))


@pytest.fixture(scope="module")
def networks():
    return Networks(LANDMARKS.fetch())


def face_in(networks, picture):
    (found,) = detect_faces(networks.face_detector, picture, whole_view(picture))
    return settle_mesh(networks.mesh, picture, found)


def view_of(networks, picture):
    face = face_in(networks, picture)
    return view_face(picture, face, fit_body(networks.body, picture, face, []))


@pytest.fixture(scope="module")
def view(networks):
    return view_of(networks, stand(room()))


def read(view):
    return served_face_network().read(view.crop[np.newaxis], view.keypoints[np.newaxis])[0]


@pytest.mark.parametrize(("roll", "light"), [(0, 1), (25, 1), (0, 0.25)])
def test_a_smile_reads_as_happy_when_tilted_or_dim(networks, roll, light):
    picture = (light * stand(room(), roll=roll)).astype(np.uint8)
    assert read(view_of(networks, picture)).argmax() == HAPPY


def test_the_crop_frames_a_face_as_the_training_data_does(networks, view):
    mesh = mesh_of(networks.mesh, view.crop)
    assert (mesh.min(0) + mesh.max(0))[:2] / 2 == pytest.approx(USUAL_CENTRE, abs=0.04)
    assert np.linalg.norm(mesh[10] - mesh[152]) == pytest.approx(USUAL_SIZE, abs=0.06)
    assert view.keypoints[Keypoint.HEAD] == pytest.approx((0.5, 0.6, 1), abs=0.12)


def test_fine_stripes_in_a_large_frame_do_not_alias(networks):
    face = replace(face_in(networks, stand(room())), size=0.3)
    stripes = np.zeros((1080, 1920, 3), np.uint8)
    stripes[:, ::2] = 255
    assert view_face(stripes, face, None).crop.std() < 8


def test_a_small_or_turned_face_has_less_quality(networks, view):
    picture = stand(room())
    face = face_in(networks, picture)
    middle = face.mesh.mean(0)
    turned = (face.mesh - middle) @ cv2.Rodrigues(np.array([0, 1.0, 0]))[0] + middle
    assert view.quality > 0.95
    assert view_face(picture, replace(face, mesh=turned), None).quality < 0.85
    assert view_face(cv2.resize(picture, None, fx=0.25, fy=0.25), face, None).quality == 0
    assert 0 < view_face(cv2.resize(picture, None, fx=0.36, fy=0.36), face, None).quality < 0.8


def test_quality_falls_when_a_crop_is_spoilt_but_not_for_darker_skin(view):
    crop, covered = view.crop.astype(float), view.crop.copy()
    covered[26:] = 120
    noisy = (crop + np.random.default_rng(0).normal(0, 40, crop.shape)).clip(0, 255)
    spoilt = np.stack([crop / 12, noisy, 128 + crop / 12, covered, 0 * crop])
    assert crop_quality(spoilt).max() < 0.5
    assert crop_quality(np.stack([crop, 0.4 * crop])).min() > 0.95


def test_the_spline_keeps_a_linear_map_and_bends_towards_a_moved_point():
    controls = torch.tensor([[[0, 0], [1, 0], [0, 1], [1, 1], [0.5, 0.5]]])
    points = torch.tensor([[[0.5, 0.5], [2.0, -1.0]]])
    assert torch.allclose(thin_plate(controls, 2 * controls + 1, points), 2 * points + 1, atol=1e-4)
    targets = controls.clone()
    targets[0, -1, 1] = 0.7
    assert thin_plate(controls, targets, points)[0, 0].tolist() == pytest.approx(
        [0.5, 0.7], abs=0.03
    )


def test_attention_widens_with_doubt_and_fades_out_when_the_pose_is_unreliable():
    attention, maps, bodies = PoseAttention(8), torch.ones(5, 1, 8, 8), upright_bodies(5)
    torch.nn.init.ones_(attention.mix.weight)
    bodies[1, :, 2], bodies[2, :, 2], bodies[3], bodies[4] = 0.6, 0.3, 0, torch.nan
    sure, doubtful = attention.heatmaps(bodies[:2])[:, Keypoint.HEAD].sum((1, 2))
    effect = attention(maps, bodies).std((1, 2, 3))
    assert doubtful > sure
    assert effect[0] > effect[1] > 0
    assert effect[2:].tolist() == [0, 0, 0]


def test_reading_depends_on_neither_the_batch_nor_a_mirror(view):
    network = served_face_network()
    crops = np.stack([np.roll(view.crop, shift, 1) for shift in range(11)])
    bodies = upright_bodies(11).numpy()
    logits = network.read(crops, bodies)
    assert logits[9:] == pytest.approx(network.read(crops[9:], bodies[9:]), abs=0.02)
    assert logits == pytest.approx(network.read(crops[..., ::-1].copy(), bodies), abs=0.02)
    assert network.read(crops[:0], bodies[:0]).shape == (0, len(FACE_EMOTIONS))
    assert (network.neutral.argmax(1) == NEUTRAL).float().mean() > 0.8


def test_keypoints_move_with_the_augmented_crop():
    torch.manual_seed(0)
    crops, bodies = torch.zeros(64, 48, 48), upright_bodies(64)
    crops[:, 13:17, 13:17], bodies[:, Keypoint.HEAD, :2] = 255, 15 / 48
    crops, bodies = augmented(crops, bodies)
    x, y = (48 * bodies[:, Keypoint.HEAD, :2]).long().T
    assert (crops[torch.arange(64), y, x] > 100).float().mean() > 0.75
    assert (bodies[:, Keypoint.LEFT_SHOULDER, 0] > bodies[:, Keypoint.RIGHT_SHOULDER, 0]).all()


def test_talking_opens_only_the_mouths_that_were_found():
    torch.manual_seed(0)
    crops, lips = torch.full((60, 48, 48), 200.0), torch.tensor([[0.5 + 0.75j, 0.15]] * 60)
    lips[40:] = torch.nan
    changed = (talking(crops, lips) - crops).abs() > 5
    assert changed[:40, 36, 24].any()
    assert not changed[:, :30].any()
    assert not changed[40:].any()


def test_a_step_of_fitting_reaches_every_weight(view):
    torch.manual_seed(0)
    votes = np.eye(len(FACE_EMOTIONS), dtype=np.float32)[[HAPPY] * 4]
    examples = Examples(np.stack([view.crop] * 4), votes, np.full((4, 2), np.nan, np.complex64))
    network = FaceNetwork()
    fit(network, examples, epochs=2, learning_rate=1e-3)
    assert all(each.grad.any() and each.isfinite().all() for each in network.parameters())
    assert network.head.bias.grad.argmin() == HAPPY


def test_calibration_softens_a_network_that_is_surer_than_it_is_right(view):
    network, crops = deepcopy(served_face_network()), np.stack([view.crop] * 2)
    calibrate(network, crops, np.array([NEUTRAL, HAPPY]))
    logits = network.read(crops, upright_bodies(2).numpy())
    assert logits[0, HAPPY] < 0.8 * read(view)[HAPPY]
    assert network.neutral[-1].tolist() == pytest.approx(logits[0], abs=0.02)


def write_table(folder, header, rows):
    folder.mkdir()
    with (folder / "labels.csv").open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows])


def write_ferplus(data, crop, ballots):
    """Sample data: one crop, with made-up votes."""
    rows = [
        [f"{number}.jpg", *(ballot.get(name, 0) for name in VOTE_COLUMNS), "dev"]
        for number, ballot in enumerate(ballots)
    ]
    write_table(data / "ferplus", ["file", *VOTE_COLUMNS, "split"], rows)
    with zipfile.ZipFile(data / "ferplus/images.zip", "w") as archive:
        for name, *_ in rows:
            archive.writestr(name, cv2.imencode(".jpg", crop)[1].tobytes())


def test_ties_go_by_lot_and_faces_without_an_expression_are_left_out(view, tmp_path):
    left_out = [{"unknown": 6, "neutral": 4}, {"not_a_face": 10}, {}]
    write_ferplus(tmp_path, view.crop, [{"neutral": 5, "happiness": 5}] * 200 + left_out)
    faces = read_faces(tmp_path, "dev")
    assert len(faces.labels) == 200
    assert 0.4 < (faces.labels == HAPPY).mean() < 0.6
    assert 0 < faces.held_out.mean() < 0.15

    (tmp_path / "ferplus/images.zip").write_text("not an archive")
    with pytest.raises(DataError, match="Cannot read"):
        read_faces(tmp_path, "dev")


def test_evaluation_counts_misread_and_unseen_faces_as_wrong(view, tmp_path):
    write_ferplus(tmp_path, view.crop, [{"happiness": 10}] * 3 + [{"sadness": 10}])
    header = ["file", "speaker", "expression", "gender", "ethnicity", "split"]
    rows = [
        ["her.png", "sample-1", "smiling", "female", "", "dev"],
        ["wall.png", "sample-1", "neutral", "female", "", "dev"],
    ]
    write_table(tmp_path / "london-faces", header, rows)
    cv2.imwrite(str(tmp_path / "london-faces/her.png"), stand(room())[..., ::-1])
    cv2.imwrite(str(tmp_path / "london-faces/wall.png"), room())
    result = CliRunner().invoke(main, ["evaluate", "face", "--data", str(tmp_path), "--json"])
    figures = json.loads(result.stdout)
    assert figures["accuracy"] == 0.75
    assert [figures["classes"][name]["recall"] for name in ("sad", "angry")] == [0, None]
    group = figures["smiles"]["by_gender"]["female"]
    assert (group["people"], group["told_apart"], group["right_alone"]) == (1, 0, 0.5)


def test_real_faces_agree_with_their_votes(data_folder):
    faces = read_faces(data_folder, "dev")
    crops, labels = faces.crops[:400], faces.labels[:400]
    logits = served_face_network().read(crops, upright_bodies(len(crops)).numpy())
    assert (logits.argmax(1) == labels).mean() > 0.8
