"""Decides whom to follow within one segment.

A segment knows nothing of its neighbours, so it cannot tell which of two faces is the learner's.
It follows both, and leaves the choice to scoring, which sees the whole recording.
"""

from oracy_inference.perception.picture.crops import Crop, extent_of, length_of
from oracy_inference.perception.picture.face import (
    Face,
    Place,
    closer_views,
    detect_faces,
    settle_mesh,
    whole_view,
)
from oracy_inference.perception.picture.follower import Follower, Shot
from oracy_inference.perception.picture.networks import Networks
from oracy_inference.schema.picture_tracks import PersonTracks, prominence

SEARCH_TICKS = 6
MAX_FOLLOWED = 2
MIN_RELATIVE_PROMINENCE = 0.4
REPLACING_PROMINENCE = 1.3
PATIENCE_SECONDS = 0.5


class People:
    def __init__(self, networks: Networks) -> None:
        self._networks = networks
        self._followed: list[Follower] = []
        self._finished: list[PersonTracks] = []
        self._detected: list[Place] = []

    def watch(self, shot: Shot) -> None:
        self._follow(shot)
        in_view = self._in_view(shot)
        if shot.begins(SEARCH_TICKS) or not in_view or len(in_view) < len(self._followed):
            self._search(shot)
        for follower in self._followed.copy():
            if shot.time - follower.last_seen > PATIENCE_SECONDS:
                self._let_go(follower)
        known = [follower.face for follower in self._in_view(shot)]
        everyone = [*known, *(each for each in self._detected if not any(map(each.is_at, known)))]
        for follower in self._followed:
            follower.record(shot, [each for each in everyone if not each.is_at(follower.face)])

    def tracks(self) -> list[PersonTracks]:
        return self._finished + [follower.tracks() for follower in self._followed]

    def _in_view(self, shot: Shot) -> list[Follower]:
        return [follower for follower in self._followed if follower.last_seen == shot.time]

    def _let_go(self, follower: Follower) -> None:
        self._followed.remove(follower)
        self._finished.append(follower.tracks())

    def _follow(self, shot: Shot) -> None:
        sightings = [(each, face) for each in self._followed if (face := each.look(shot))]
        # When paths cross, both meshes land on the face in front. It is whose mesh moved least.
        sightings.sort(key=lambda pair: length_of(pair[0].face.box - pair[1].box))
        for follower, face in sightings:
            if not self._is_followed(face, shot):
                follower.move_to(face, shot)

    def _is_followed(self, place: Place, shot: Shot) -> bool:
        return any(place.is_at(follower.face) for follower in self._in_view(shot))

    def _search(self, shot: Shot) -> None:
        self._detected = self._search_view(shot, whole_view(shot.image))
        if self._in_view(shot):
            return
        # One more view a frame is cheap. A segment's first frame gets all, so borders lose nothing.
        views = closer_views(shot.image)
        for view in views if shot.opens_segment else [views[shot.tick % len(views)]]:
            self._search_view(shot, view)

    def _search_view(self, shot: Shot, view: Crop) -> list[Place]:
        places = detect_faces(self._networks.face_detector, shot.image, view)
        places.sort(key=lambda place: -_prominence(place, shot))
        for place in places:
            if self._is_followed(place, shot) or not self._is_worth_following(place, shot):
                continue
            face = settle_mesh(self._networks.mesh, shot.image, place)
            if face and not self._is_followed(face, shot):
                self._take_up(face, shot)
        return places

    def _is_worth_following(self, place: Place, shot: Shot) -> bool:
        rivals = [_prominence(follower.face, shot) for follower in self._in_view(shot)]
        if len(rivals) >= MAX_FOLLOWED:
            return _prominence(place, shot) > REPLACING_PROMINENCE * min(rivals)
        return _prominence(place, shot) >= MIN_RELATIVE_PROMINENCE * max(rivals, default=0)

    def _take_up(self, face: Face, shot: Shot) -> None:
        for follower in self._followed:
            if follower.last_seen < shot.time and follower.could_be(face):
                follower.move_to(face, shot)
                return
        if len(self._followed) >= MAX_FOLLOWED:
            self._let_go(
                min(self._followed, key=lambda each: (each.last_seen, _prominence(each.face, shot)))
            )
        self._followed.append(Follower(self._networks, face, shot))


def _prominence(place: Place, shot: Shot) -> float:
    return float(prominence(place.centre, place.size, extent_of(shot.image)))
