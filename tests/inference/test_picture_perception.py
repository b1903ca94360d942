"""The real networks, on clips drawn from scikit-image's public-domain astronaut portrait."""

import av
import cv2
import numpy as np
import pytest
from skimage.data import astronaut

from oracy_inference.media.cutting import cut
from oracy_inference.media.probe import probe
from oracy_inference.perception.picture.perceiver import PicturePerceiver
from oracy_inference.schema.codec import decode, encode
from oracy_inference.schema.picture_tracks import TICKS_PER_SECOND, Joint, PictureTracks
from oracy_inference.schema.report import EventKind, Measure, Topic
from oracy_inference.scoring.picture.findings import picture_findings
from oracy_inference.scoring.picture.learner import follow_learner

PORTRAIT = astronaut()
FACE = (224, 122)
PRAISE = {EventKind.LOOKING_AT_CAMERA, EventKind.UPRIGHT}

FIGURE = np.zeros(PORTRAIT.shape[:2], np.uint8)
cv2.ellipse(FIGURE, (225, 115), (80, 105), 0, 0, 360, 1, cv2.FILLED)
cv2.ellipse(FIGURE, (200, 420), (185, 230), 0, 0, 360, 1, cv2.FILLED)


def room(width=640, height=360):
    return np.full((height, width, 3), (150, 160, 170), np.uint8)


def stand(picture, x=320, y=120, scale=0.9, roll=0):
    """Draw her with the middle of her face at (x, y), turned `roll` degrees clockwise."""
    matrix = cv2.getRotationMatrix2D(FACE, -roll, scale)
    matrix[:, 2] += (x - FACE[0], y - FACE[1])
    size = picture.shape[1::-1]
    portrait = cv2.GaussianBlur(PORTRAIT, (0, 0), 0.4 / scale) if scale < 0.5 else PORTRAIT
    figure = cv2.warpAffine(FIGURE, matrix, size)
    return cv2.copyTo(cv2.warpAffine(portrait, matrix, size), figure, picture)


class Watched:
    def __init__(self, perceiver, path):
        media = probe(path)
        self.segments = [perceiver.perceive(segment) for segment in cut(path, media)]
        self.learner = follow_learner(self.segments, media.duration)
        self.findings = picture_findings(self.segments, media)
        self.faults = [event for event in self.findings.events if event.kind not in PRAISE]
        self.fault_kinds = {event.kind for event in self.faults}
        self.seen = self.learner.face.quality > 0


@pytest.fixture(scope="module")
def perceiver():
    return PicturePerceiver()


@pytest.fixture
def watch(perceiver, tmp_path):
    def film_and_watch(draw, seconds, keyframe_seconds=1):
        path = tmp_path / "clip.mp4"
        with av.open(path, "w") as container:
            keyframes = str(keyframe_seconds * TICKS_PER_SECOND)
            options = {"preset": "ultrafast", "crf": "16", "g": keyframes}
            stream = container.add_stream("libx264", TICKS_PER_SECOND, options=options)
            stream.height, stream.width = draw(0).shape[:2]
            for tick in range(seconds * TICKS_PER_SECOND):
                frame = av.VideoFrame.from_ndarray(draw(tick / TICKS_PER_SECOND), "rgb24")
                container.mux(stream.encode(frame))
            container.mux(stream.encode())
        return Watched(perceiver, path)

    return film_and_watch


def test_a_well_framed_person_is_tracked_and_gets_no_complaint(watch):
    clip = watch(lambda _: stand(room()), 6)

    assert clip.findings.coverage == {"face": 1, "body": 1}
    assert clip.faults == []
    assert clip.findings.measures[Measure.CAMERA_SHARE] == 1
    assert set(clip.findings.not_measured) == {Topic.GESTURES}
    assert np.abs(clip.learner.face.centre * 640 - (320, 120)).max() < 12
    shoulders = clip.learner.body.points[:, [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER]] * 640
    assert (shoulders[:, 0, 0] > 350).all()
    assert (shoulders[:, 1, 0] < 270).all()
    assert (shoulders[..., 1] > 200).all()


def test_compact_tracks_survive_the_wire_and_give_the_same_findings(watch, tmp_path):
    clip = watch(lambda _: stand(room()), 2)
    (tracks,) = clip.segments
    assert decode(encode(tracks), PictureTracks).people[0].mesh.points.shape == (24, 468, 3)

    compact = encode(tracks.compact())

    assert len(compact) < len(encode(tracks)) / 5
    media = probe(tmp_path / "clip.mp4")
    assert picture_findings([decode(compact, PictureTracks)], media) == clip.findings


@pytest.mark.parametrize("roll", [-90, -40, 15, 60])
def test_a_tilted_face_is_found_at_once_and_its_roll_is_measured(watch, roll):
    level = watch(lambda _: stand(room(), y=180), 1).learner
    clip = watch(lambda _: stand(room(), y=180, roll=roll), 1)

    assert clip.seen.all()
    assert clip.learner.face.head[:, 2] - level.face.head[:, 2] == pytest.approx(roll, abs=2)
    assert clip.findings.measures[Measure.CAMERA_SHARE] == 1


@pytest.mark.parametrize(
    ("size", "x", "y", "scale"),
    [
        pytest.param((1280, 720), 640, 200, 0.3, id="far"),
        pytest.param((1280, 720), 150, 300, 0.35, id="far and aside"),
        pytest.param((640, 360), 320, 180, 4.0, id="close-up"),
        pytest.param((360, 640), 180, 320, 3.5, id="portrait close-up"),
        pytest.param((720, 1280), 360, 300, 0.5, id="portrait"),
    ],
)
def test_faces_are_tracked_at_any_distance(watch, size, x, y, scale):
    clip = watch(lambda _: stand(room(*size), x, y, scale), 1)

    assert clip.seen.all()
    assert np.abs(clip.learner.face.centre * max(size) - (x, y)).max() < 15 * scale


@pytest.mark.parametrize(
    ("draw", "fault"),
    [
        (lambda: cv2.convertScaleAbs(stand(room()), alpha=0.2), EventKind.TOO_DARK),
        (lambda: cv2.GaussianBlur(stand(room()), (0, 0), 3.5), EventKind.BLURRY),
        (lambda: stand(room(1280, 720), 640, 200, 0.3), EventKind.TOO_FAR),
        (lambda: stand(room(), roll=25), EventKind.LEANING),
    ],
)
def test_each_fault_is_named_and_no_other(watch, draw, fault):
    picture = draw()
    assert watch(lambda _: picture, 5).fault_kinds == {fault}


def test_a_dark_face_in_a_bright_room_is_neither_too_dark_nor_blurry(watch):
    picture = stand(room())
    picture[30:200, 250:390] //= 4

    clip = watch(lambda _: picture, 4)

    assert clip.seen.all()
    assert clip.findings.measures[Measure.CLEAR_PICTURE_SHARE] == 1


def test_rocking_from_side_to_side_is_swaying(watch):
    clip = watch(lambda time: stand(room(), x=320 + 60 * np.sin(np.pi * time)), 7)

    assert clip.seen.all()
    assert clip.fault_kinds == {EventKind.SWAYING}


def test_a_face_that_returns_elsewhere_is_picked_up_at_once(watch):
    def draw(time):
        return room() if 2.2 < time < 5.2 else stand(room(), x=200 if time < 3 else 450)

    clip = watch(draw, 7)

    away = (clip.learner.time > 2.2) & (clip.learner.time < 5.2)
    assert (clip.seen == ~away).all()
    assert np.isnan(clip.learner.face.box[away]).all()
    ((kind, start, end),) = [(event.kind, event.start, event.end) for event in clip.faults]
    assert (kind, start, end) == (EventKind.OUT_OF_FRAME, 2.25, 5.25)


def passer_by(picture, time, start, scale=0.55):
    return stand(picture, x=-60 + 190 * (time - start), y=90, scale=scale)


@pytest.mark.parametrize("scale", [0.55, 0.8])
def test_someone_passing_behind_at_a_border_steals_neither_face_nor_body(watch, scale):
    # The learner sits to one side, so the other is in the middle when the second segment starts.
    clip = watch(lambda time: stand(passer_by(room(), time, 6, scale), x=180), 11)

    assert [round(segment.start) for segment in clip.segments] == [0, 8]
    assert len(clip.segments[1].people) == 2
    assert clip.findings.coverage == {"face": 1, "body": 1}
    assert np.ptp(clip.learner.face.centre * 640, axis=0).max() < 5
    shoulders = clip.learner.body.points[:, [Joint.LEFT_SHOULDER, Joint.RIGHT_SHOULDER]]
    assert np.abs(shoulders - shoulders[0]).max() < clip.learner.face.size[0] / 3
    assert clip.faults == []


@pytest.mark.parametrize(
    "other",
    [
        pytest.param(lambda time: passer_by(room(), time, 5.5), id="passer-by"),
        pytest.param(lambda time: passer_by(room(), time, 5.5, 0.85), id="passer-by as large"),
        pytest.param(lambda _: stand(room(), x=540, y=80, scale=0.5), id="poster"),
    ],
)
def test_whoever_is_in_view_while_the_learner_is_out_is_not_the_learner(watch, other):
    clip = watch(lambda time: other(time) if 5 <= time < 10 else stand(other(time)), 12)

    away = (clip.learner.time >= 5) & (clip.learner.time < 10)
    assert not clip.seen[away].any()
    assert clip.seen[~away].all()
    assert clip.fault_kinds == {EventKind.OUT_OF_FRAME}


def test_segment_borders_do_not_show(watch):
    def draw(time):
        return stand(room(), x=320 + 50 * np.sin(time / 2), roll=4 * np.sin(time))

    several, one = watch(draw, 18), watch(draw, 18, keyframe_seconds=60)

    assert (len(several.segments), len(one.segments)) == (3, 1)
    assert (several.learner.time == one.learner.time).all()
    assert several.learner.face.box == pytest.approx(one.learner.face.box, abs=0.005)
    assert several.learner.face.head == pytest.approx(one.learner.face.head, abs=2.5)
    assert several.findings == one.findings


@pytest.mark.parametrize(
    ("level", "reason", "kinds"),
    [(150, "could not see a face", []), (0, "too dark", [EventKind.TOO_DARK])],
)
def test_an_empty_picture_gives_reasons_and_no_measures(watch, level, reason, kinds):
    findings = watch(lambda _: np.full((240, 320, 3), level, np.uint8), 4).findings

    assert [event.kind for event in findings.events] == kinds
    assert (findings.measures, findings.timeline) == ({}, {})
    assert reason in findings.not_measured[Topic.FACE]
