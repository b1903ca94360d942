"""Findings from constructed tracks, where the truth is known exactly."""

import numpy as np
import pytest
from msgspec import json, structs

from oracy_inference.schema.media import MediaInfo, PictureInfo
from oracy_inference.schema.picture_tracks import (
    TICKS_PER_SECOND,
    WRISTS,
    BodyTrack,
    BystanderTrack,
    EyeTrack,
    FaceTrack,
    Feature,
    HandTrack,
    Joint,
    LightTrack,
    PersonTracks,
    PictureTracks,
    SceneTrack,
)
from oracy_inference.schema.report import EventKind, Lane, Measure, Speaker, Topic
from oracy_inference.scoring.picture.action_units import ActionUnit, action_units
from oracy_inference.scoring.picture.findings import picture_findings

SECONDS = 30
TIME = np.arange(SECONDS * TICKS_PER_SECOND) / TICKS_PER_SECOND
PRAISE = {EventKind.LOOKING_AT_CAMERA, EventKind.UPRIGHT, EventKind.GESTURE}


def between(start, end):
    return (start <= TIME) & (end > TIME)


def filled(kind, time=TIME, **values):
    track = kind.blank(time)
    for name, value in {"quality": 1, **values}.items():
        getattr(track, name)[:] = value
    return track


def person(x=0.5, size=0.15, talking=True):
    """Upright, well lit and looking at the camera, with hands out of sight."""
    x = np.broadcast_to(x, TIME.shape)
    box = np.stack([x - size / 2, 0 * x + 0.1, x + size / 2, 0 * x + 0.1 + size], axis=1)
    face = filled(FaceTrack, box=box, size=size, head=0, features=0.1)
    face.features[:, Feature.MOUTH_OPENING] = talking * 0.1 * np.abs(np.sin(7 * TIME))
    body = filled(BodyTrack, points=(0.5, 0.9), visibility=0)
    for joint, side in ((Joint.LEFT_SHOULDER, 1), (Joint.RIGHT_SHOULDER, -1)):
        body.points[:, joint] = np.stack([x + side * 0.9 * size, 0 * x + 0.4], axis=1)
        body.visibility[:, joint] = 1
    eyes = filled(EyeTrack, gaze=0, opening=0.3)
    light = filled(LightTrack, highlights=0.8, sharpness=0.45)
    hands = HandTrack.blank(TIME), HandTrack.blank(TIME)
    return PersonTracks(face, None, eyes, light, body, hands)


def only(someone, rows):
    face, _, eyes, light, body, hands, _ = structs.astuple(someone)
    tracks = (track.take(rows) for track in (eyes, light, body))
    return PersonTracks(face.take(rows), None, *tracks, tuple(hand.take(rows) for hand in hands))


def show_hand(someone, rows, place, side=0):
    hand = someone.hands[side]
    hand.quality[rows] = 1
    hand.points[rows] = np.asarray(place)[..., None, :]
    someone.body.points[rows, WRISTS[side]] = place
    someone.body.visibility[rows, WRISTS[side]] = 1


def find(*people, brightness=0.7, new_frames=1, bystanders=None):
    scene = filled(SceneTrack, quality=new_frames, brightness=brightness, extent=(1, 0.5625))
    bystanders = bystanders or BystanderTrack.from_rows([])
    segments = []
    for start in range(0, SECONDS, 10):
        parts = [only(each, each.face.time // 10 * 10 == start) for each in people]
        segments.append(
            PictureTracks(
                start,
                start + 10,
                scene.take(between(start, start + 10)),
                [part for part in parts if part.face.time.size],
                bystanders.take(bystanders.time // 10 * 10 == start),
                {},
            )
        )
    return picture_findings(segments, MediaInfo(SECONDS, PictureInfo("h264", 1280, 720), None))


def faults(findings):
    return [
        (each.kind, each.start, each.end) for each in findings.events if each.kind not in PRAISE
    ]


def spans(findings, kind):
    return [(each.start, each.end) for each in findings.events if each.kind == kind]


def test_an_ordinary_speaker_gets_praise_and_no_complaint():
    findings = find(person())

    assert faults(findings) == []
    assert spans(findings, EventKind.LOOKING_AT_CAMERA) == [(0, 30)]
    assert spans(findings, EventKind.UPRIGHT) == [(0, 30)]
    assert findings.timeline == {Lane.CAMERA: [1] * 60, Lane.UPRIGHT: [1] * 60}
    assert json.decode(json.encode(findings), type=Speaker) == findings


def test_sound_alone_gives_a_reason_for_each_topic():
    findings = picture_findings([], MediaInfo(5, None, None))

    assert findings.coverage == {"face": 0, "body": 0}
    assert set(findings.not_measured) == {Topic.FACE, Topic.GAZE, Topic.POSTURE, Topic.GESTURES}
    assert (findings.events, findings.measures) == ([], {})


def test_a_flicker_of_a_face_is_no_face():
    assert find(only(person(), between(4, 4.2))) == find()


@pytest.mark.parametrize(
    ("gaze", "kind"),
    [
        ((35, 0), EventKind.LOOKING_AWAY),
        ((0, 30), EventKind.LOOKING_AWAY),
        ((5, -25), EventKind.LOOKING_DOWN),
    ],
)
def test_a_long_look_elsewhere_is_an_event_across_a_border_and_a_glance_is_not(gaze, kind):
    learner = person()
    learner.eyes.gaze[between(8, 13) | between(20, 21)] = gaze

    findings = find(learner)

    assert faults(findings) == [(kind, 8, 13)]
    assert findings.measures[Measure.CAMERA_SHARE] == 0.8


@pytest.mark.parametrize("screen", [(0, -18), (0, 25), (20, 0)])
def test_looking_at_a_screen_near_the_camera_counts_as_the_camera(screen):
    learner = person()
    learner.eyes.gaze[between(0, 24)] = screen

    assert find(learner).measures[Measure.CAMERA_SHARE] == 1


def test_reading_from_the_desk_throughout_is_looking_down_not_closed_eyes():
    learner = person()
    learner.eyes.gaze[:, 1], learner.face.head[:, 1], learner.eyes.opening[:] = -35, -26, 0.03

    assert faults(find(learner)) == [(EventKind.LOOKING_DOWN, 0, 30)]


@pytest.mark.parametrize("opening", [0.14, 0.35])
def test_blinks_and_closed_eyes_are_judged_against_the_persons_own_eyes(opening):
    learner = person()
    learner.eyes.opening[:] = opening
    for start in (1, 4, 9.9, 14, 27):
        learner.eyes.opening[between(start, start + 0.17)] = 0.03
    learner.eyes.opening[between(18, 22)] = 0.02

    findings = find(learner)

    assert findings.measures[Measure.BLINKS_PER_MINUTE] == 10
    assert faults(findings) == [(EventKind.EYES_CLOSED, 18, 22)]


def test_blinks_are_not_counted_where_they_cannot_be_seen():
    far = person()
    far.eyes.opening[:] = np.nan

    assert Measure.BLINKS_PER_MINUTE not in find(far).measures
    assert Measure.BLINKS_PER_MINUTE not in find(person(), new_frames=0.5).measures


def test_action_units_are_measured_from_the_resting_face():
    learner = person()
    learner.face.features[:, Feature.MOUTH_WIDTH] = np.where(between(5, 8), 0.86, 0.7)
    learner.face.features[between(5, 8), Feature.MOUTH_CORNER_HEIGHT] += 0.1

    units = action_units(learner.face, learner.eyes)

    assert set(units) == set(ActionUnit)
    assert units[ActionUnit.LIP_CORNER_PULLER] == pytest.approx(1.0 * between(5, 8), abs=1e-4)
    assert not units[ActionUnit.BROW_LOWERER].any()


def test_leaning_is_found_and_a_crooked_camera_is_forgiven():
    learner = person()
    slope = np.radians(np.where(between(12, 18), -18, 13))
    learner.body.points[:, Joint.LEFT_SHOULDER, 1] += 0.27 * np.tan(slope)

    findings = find(learner)

    assert faults(findings) == [(EventKind.LEANING, 12, 18)]
    assert findings.measures[Measure.UPRIGHT_SHARE] == 0.8


def test_rocking_is_swaying_and_one_step_aside_is_not():
    rocking = person(x=0.5 + 0.08 * np.sin(np.pi * TIME) * between(10, 20))
    stepping = person(x=np.interp(TIME, [10, 11, 14, 15], [0.5, 0.7, 0.7, 0.5]))

    assert faults(find(rocking)) == [
        (EventKind.SWAYING, pytest.approx(10, abs=1.5), pytest.approx(20, abs=1.5))
    ]
    assert faults(find(stepping)) == []


@pytest.mark.parametrize(
    ("changes", "kind"),
    [
        ({Feature.MOUTH_WIDTH: 0.12, Feature.MOUTH_CORNER_HEIGHT: 0.06}, EventKind.SMILE),
        ({Feature.INNER_BROW_HEIGHT: 0.05, Feature.OUTER_BROW_HEIGHT: 0.04}, "brows_raised"),
        ({Feature.INNER_BROW_HEIGHT: -0.03, Feature.BROW_GAP: -0.02}, "brows_lowered"),
    ],
)
def test_a_movement_of_the_face_counts_if_it_lasts_and_is_clearly_seen(changes, kind):
    learner = person()
    for feature, change in changes.items():
        learner.face.features[between(9, 12) | between(15, 15.3), feature] += change
        learner.face.features[between(20, 22) | between(25, 27), feature] += change
    learner.face.head[between(20, 22), 0] = 40
    learner.eyes.opening[between(25, 27)] = np.nan

    assert faults(find(learner)) == [(kind, 9, 12)]


def test_a_nod_is_not_a_toss_a_turn_or_a_look_at_the_desk():
    learner = person()
    learner.face.head[:, 1] += np.interp(TIME, [4.7, 5, 5.3], [0, -14, 0])
    learner.face.head[:, 1] += np.interp(TIME, [9, 9.3, 9.6, 9.9, 10.2], [0, 14, 0, 14, 0])
    learner.face.head[:, :2] += np.interp(TIME, [14.7, 15, 15.3], [0, -14, 0])[:, None] * [2, 1]
    learner.face.head[between(20, 22), 1] = -14

    ((kind, start, end),) = faults(find(learner))

    assert (kind, (start + end) / 2) == (EventKind.NOD, pytest.approx(5, abs=0.1))


@pytest.mark.parametrize(("shoulders_too", "pitch"), [(False, 0), (True, 0), (False, -20)])
def test_sinking_is_not_a_tilted_camera_or_a_bowed_head(shoulders_too, pitch):
    learner, later = person(), between(18, 30)
    learner.face.box[later, 1::2] += 0.05
    learner.face.head[later, 1] = pitch
    learner.body.points[later, :, 1] += 0.05 * shoulders_too
    has_sunk = not shoulders_too and not pitch

    findings = find(learner)

    assert faults(findings) == [(EventKind.SINKING, 18, 30)] * has_sunk
    assert spans(findings, EventKind.UPRIGHT) == [(0, 18 if has_sunk else 30)]


@pytest.mark.parametrize(
    ("x", "size", "kind"),
    [(0.5, 0.46, "too_close"), (0.12, 0.15, "off_centre"), (0.85, 0.4, "too_close")],
)
def test_a_face_that_fills_the_picture_or_is_at_its_edge(x, size, kind):
    assert faults(find(person(x=x, size=size))) == [(kind, 0, 30)]
    assert faults(find(person(x=0.25, size=0.35))) == []


def test_unseen_shoulders_and_hands_are_not_measured():
    learner = person()
    learner.body.visibility[:] = 0
    learner.body.points[:, Joint.LEFT_WRIST, 0] = 0.3 * np.sin(3 * TIME)  # the network's guesses

    findings = find(learner)

    assert set(findings.not_measured) == {Topic.POSTURE, Topic.GESTURES}
    assert not {Measure.GESTURE_COUNT, Measure.UPRIGHT_SHARE} & set(findings.measures)


def test_still_hands_in_view_are_no_gestures():
    learner = person()
    show_hand(learner, between(0, 30), (0.6, 0.5))

    assert find(learner).measures[Measure.GESTURE_COUNT] == 0
    assert faults(find(learner)) == []  # the other hand may be busy


def test_a_gesture_counts_its_hands_and_ends_their_stillness():
    learner = person()
    for side, x in enumerate((0.6, 0.4)):
        show_hand(learner, between(0, 30), (x, 0.5), side)
        waving = between(20, 22) | (between(26, 28) & (side == 0))
        learner.body.points[waving, WRISTS[side], 1] += 0.1 * np.sin(2 * np.pi * TIME[waving])

    findings = find(learner)

    gestures = [each.values for each in findings.events if each.kind == EventKind.GESTURE]
    assert gestures == [{"hands": 2}, {"hands": 1}]
    assert faults(findings) == [(EventKind.HANDS_STILL, 0, pytest.approx(19, abs=0.5))]


def test_a_hand_that_rises_into_the_picture_is_a_gesture():
    learner = person()
    for start in (5, 19.5):
        show_hand(learner, between(start, start + 0.75), (0.7, 0.45))

    findings = find(learner)

    assert findings.measures[Measure.GESTURE_COUNT] == 2
    assert findings.timeline[Lane.GESTURE][9:11] == [1, 1]
    assert findings.timeline[Lane.GESTURE][30] is None


def test_a_hand_resting_on_the_face_is_not_a_gesture():
    learner = person()
    show_hand(learner, between(5, 11), (0.5, 0.2))

    findings = find(learner)

    assert faults(findings) == [(EventKind.HAND_ON_FACE, 5, 11)]
    assert spans(findings, EventKind.GESTURE) == []


@pytest.mark.parametrize(
    ("face", "room", "is_dark"),
    [(0.2, 0.7, False), (0.8, 0.05, False), (0.2, 0.1, True), (0.08, 0.9, True)],
)
def test_light_is_judged_by_face_and_room_together(face, room, is_dark):
    learner = person()
    learner.light.highlights[:] = face

    assert faults(find(learner, brightness=room)) == [(EventKind.TOO_DARK, 0, 30)] * is_dark


@pytest.mark.parametrize(("face", "is_backlit"), [(0.2, True), (0.4, False)])
def test_a_dim_face_before_a_window_is_backlit_and_dark_skin_is_not(face, is_backlit):
    learner = person()
    learner.light.highlights[:] = face

    assert faults(find(learner, brightness=0.98)) == [(EventKind.BACKLIT, 0, 30)] * is_backlit


def test_a_short_dimming_counts_only_if_the_face_dims_with_the_room():
    learner = person()
    learner.light.highlights[between(5, 7)] = 0.45
    room = np.where(between(5, 7) | between(15, 20), 0.3, 0.7)

    assert faults(find(learner, brightness=room)) == [(EventKind.TOO_DARK, 5, 7)]


def test_a_face_lost_in_the_dark_is_not_out_of_frame():
    findings = find(only(person(), between(0, 20)), brightness=0.7 * between(0, 20))

    assert faults(findings) == [(EventKind.TOO_DARK, 20, 30)]


def test_leaving_a_dark_wall_behind_is_out_of_frame():
    findings = find(only(person(), between(0, 20)), brightness=0.1 + 0.2 * between(0, 20))

    assert faults(findings) == [(EventKind.OUT_OF_FRAME, 20, 30)]


def test_a_larger_poster_loses_to_a_face_that_moves():
    poster = person(x=0.35, size=0.25, talking=False)

    findings = find(poster, only(person(x=0.7), between(0, 20)))

    assert faults(findings) == [(EventKind.OUT_OF_FRAME, 20, 30)]


def test_a_learner_may_come_back_further_away_but_a_classmate_who_sat_there_is_not_them():
    near, far = only(person(), between(0, 20)), only(person(x=0.75, size=0.06), between(20, 30))
    sightings = filled(BystanderTrack, TIME[between(0, 20)][::3], centre=(0.75, 0.13), size=0.055)

    assert faults(find(near, far)) == []
    assert faults(find(near, far, bystanders=sightings)) == [(EventKind.OUT_OF_FRAME, 20, 30)]


def test_a_visitor_who_stops_while_the_learner_is_away_is_not_them():
    before, after = (only(person(), between(*span)) for span in ((0, 10), (20, 30)))
    visitor = only(person(x=0.15), between(11, 19))

    assert faults(find(before, visitor, after)) == [(EventKind.OUT_OF_FRAME, 10, 20)]


def test_a_black_picture_is_called_dark():
    assert faults(find(brightness=0.02)) == [(EventKind.TOO_DARK, 0, 30)]


def test_a_picture_on_its_side_is_noticed():
    learner = person()
    learner.face.head[:, 2] = 88

    assert faults(find(learner)) == [(EventKind.SIDEWAYS, 0, 30)]
