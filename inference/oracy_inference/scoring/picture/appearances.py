"""Tells the learner from posters and passers-by, by place, size and movement alone."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from oracy_inference.schema.picture_tracks import (
    MIN_VISIBILITY,
    TICKS_PER_SECOND,
    WRISTS,
    BodyTrack,
    BystanderTrack,
    EyeTrack,
    FaceTrack,
    Feature,
    Joint,
    PersonTracks,
    PictureTracks,
    SceneTrack,
    prominence,
)

LINK_SECONDS = 1.0
LINK_DISTANCE = 1.0  # face sizes
SAME_SIZE_RATIO = 1.35
SHORTEST_SECONDS = 0.4
SETTLED_SECONDS = 5.0
LONGEST_VISIT_SECONDS = 15.0
PASSING_DISTANCE = 2.0  # face sizes
PASSING_SPEED = 0.5  # face sizes a second
# Ranges beyond the jitter of the landmarks on a poster that a shaky camera films.
LIVELY_MOUTH_RANGE = 0.05
LIVELY_LID_RANGE = 0.08
LIVELY_TURN_DEGREES = 10.0
LIVELY_WRIST_RANGE = 2.0  # face sizes
UNLIKELY_WEIGHT = 0.2
BYSTANDER_SIGHTINGS = 6
SHARED_TICKS = TICKS_PER_SECOND // 2


@dataclass(frozen=True)
class Appearance:
    """One person's unbroken time in view, across segments."""

    parts: list[PersonTracks]
    ticks: slice
    centre: np.ndarray
    size: float
    size_range: np.ndarray
    is_lively: bool  # it speaks, blinks, turns or waves, as a poster never does
    is_passing: bool
    weight: float

    @property
    def seconds(self) -> float:
        return float(self.ticks.stop - self.ticks.start) / TICKS_PER_SECOND

    def has_size(self, size: np.ndarray | float) -> np.ndarray:
        smallest, largest = self.size_range
        return np.asarray((size > smallest / SAME_SIZE_RATIO) & (size < largest * SAME_SIZE_RATIO))

    def is_at(self, faces: "Appearance | BystanderTrack") -> np.ndarray:
        distance = np.linalg.norm(faces.centre - self.centre, axis=-1)
        return np.asarray((distance < LINK_DISTANCE * self.size) & self.has_size(faces.size))


def _step(before: FaceTrack, after: FaceTrack) -> float:
    """In face sizes, how far the face must have jumped for both tracks to be one person's."""
    ratio = after.size[0] / before.size[-1]
    if after.time[0] <= before.time[-1] or not 1 / SAME_SIZE_RATIO < ratio < SAME_SIZE_RATIO:
        return np.inf
    return float(np.linalg.norm(after.centre[0] - before.centre[-1]) / after.size[0])


def _link(people: Sequence[PersonTracks]) -> list[list[PersonTracks]]:
    chains: list[list[PersonTracks]] = []
    open_ends: dict[int, FaceTrack] = {}
    faces = [(person, person.face.found()) for person in people]
    for person, face in sorted(faces, key=lambda pair: pair[1].time[0]):
        since = face.time[0] - LINK_SECONDS
        open_ends = {index: end for index, end in open_ends.items() if end.time[-1] >= since}
        steps = [(_step(end, face), index) for index, end in open_ends.items()]
        _, index = min([*steps, (LINK_DISTANCE, len(chains))])
        if index == len(chains):
            chains.append([])
        chains[index].append(person)
        open_ends[index] = face
    return chains


def _range(values: np.ndarray) -> float:
    """Without the wildest one in a hundred."""
    known = values[~np.isnan(values)]
    return float(np.ptp(np.percentile(known, [0.5, 99.5]))) if known.size else 0.0


def _is_lively(face: FaceTrack, parts: list[PersonTracks]) -> bool:
    eyes = EyeTrack.join([part.eyes for part in parts])
    body = BodyTrack.join([part.body for part in parts])
    heights = body.points[..., 1] - body.points[:, [Joint.NOSE], 1]
    heights = np.where(body.visibility > MIN_VISIBILITY, heights / np.median(face.size), np.nan)
    return (
        _range(face.features[:, Feature.MOUTH_OPENING]) > LIVELY_MOUTH_RANGE
        or _range(eyes.opening) > LIVELY_LID_RANGE
        or max(_range(face.head[:, 0]), _range(face.head[:, 1])) > LIVELY_TURN_DEGREES
        or max(_range(heights[:, wrist]) for wrist in WRISTS) > LIVELY_WRIST_RANGE
    )


def _describe(parts: list[PersonTracks], scene: SceneTrack) -> Appearance:
    face = FaceTrack.join([part.face.found() for part in parts])
    first, last = (round(time * TICKS_PER_SECOND) for time in face.time[[0, -1]])
    size, centre = float(np.median(face.size)), face.centre
    travel = np.ptp(centre[:, 0]) / size
    is_passing = travel > max(PASSING_DISTANCE, PASSING_SPEED * np.ptp(face.time))
    is_lively = _is_lively(face, parts)
    extent = scene.extent[np.searchsorted(scene.time, face.time)]
    weight = float(prominence(centre, face.size, extent).sum())
    return Appearance(
        parts,
        slice(first, last + 1),
        np.median(centre, axis=0),
        size,
        np.percentile(face.size, [2, 98]),
        is_lively,
        bool(is_passing),
        weight * (1 if is_lively and not is_passing else UNLIKELY_WEIGHT),
    )


def _could_be(
    main: Appearance,
    other: Appearance,
    everyone: list[Appearance],
    followed: list[Appearance],
    unfollowed: BystanderTrack,
) -> bool:
    """Whether someone seen while the learner was not is the learner, come back.

    `followed` and `unfollowed` are the faces that were seen beside the learner's.
    """
    if other.is_passing:
        return False
    if main.is_at(other):
        return True
    if other.is_at(unfollowed).sum() >= BYSTANDER_SIGHTINGS or any(map(other.is_at, followed)):
        return False
    # Someone who comes and goes elsewhere, while the learner's place waits for them, is a visitor.
    at_home = [each.ticks.start for each in everyone if main.is_at(each)]
    if min(at_home) < other.ticks.start < max(at_home) and other.seconds < LONGEST_VISIT_SECONDS:
        return False
    if other.seconds >= SETTLED_SECONDS and other.is_lively:
        return True
    # A face that stays long and never stirs is a poster, unless the learner's is as still.
    is_poster = other.seconds >= SETTLED_SECONDS and main.is_lively
    return bool(main.has_size(other.size)) and not is_poster


def learner_parts(segments: Sequence[PictureTracks], scene: SceneTrack) -> list[PersonTracks]:
    people = [person for segment in segments for person in segment.people]
    appearances = [_describe(parts, scene) for parts in _link(people)]
    # A flicker of a face in a long recording is a false detection.
    shortest = min(SHORTEST_SECONDS, np.ptp(scene.time) / 2) if appearances else 0
    appearances = [each for each in appearances if each.seconds >= shortest]
    if not appearances:
        return []
    main, *others = sorted(appearances, key=lambda each: -each.weight)
    taken = np.zeros(max(each.ticks.stop for each in appearances), bool)
    taken[main.ticks] = True
    parts = list(main.parts)
    followed = [
        each for each in others if not each.is_passing and taken[each.ticks].sum() >= SHARED_TICKS
    ]
    unfollowed = BystanderTrack.join([segment.bystanders for segment in segments])
    ticks = np.round(unfollowed.time * TICKS_PER_SECOND)
    unfollowed = unfollowed.take((ticks >= main.ticks.start) & (ticks < main.ticks.stop))
    for other in others:
        if taken[other.ticks].sum() < SHARED_TICKS and _could_be(
            main, other, appearances, followed, unfollowed
        ):
            taken[other.ticks] = True
            parts += other.parts
    return parts
