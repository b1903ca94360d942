"""Decides whom to follow within one segment.

A segment knows nothing of its neighbours, so it cannot tell which of two faces is the learner's.
It follows both, and leaves the choice to scoring, which sees the whole recording.
"""

from oracy_inference.perception.picture.crops import Crop, extent_of, length_of
from oracy_inference.perception.picture.face import (
    Detection,
    Face,
    Place,
    closer_views,
    detect_faces,
    settle_mesh,
    whole_view,
)
from oracy_inference.perception.picture.follower import BODY_TICKS, Follower
from oracy_inference.perception.picture.networks import Networks
from oracy_inference.perception.picture.shot import Shot
from oracy_inference.perception.readers import Readers
from oracy_inference.schema.picture_tracks import BystanderTrack, PersonTracks, Row, prominence

SEARCH_TICKS = 6
MAX_FOLLOWED = 2
MIN_RELATIVE_PROMINENCE = 0.4
REPLACING_PROMINENCE = 1.3
PATIENCE_SECONDS = 0.5
HIDDEN_BYSTANDER_SECONDS = 1.0
UNRIVALLED_PROMINENCE = 0.08


class People:
    def __init__(self, networks: Networks, readers: Readers | None) -> None:
        self._networks = networks
        self._readers = readers
        self._followed: list[Follower] = []
        self._finished: list[PersonTracks] = []
        self._bystanders: list[Detection] = []
        self._bystanders_seen = 0.0
        self._bystander_rows: list[Row] = []

    def watch(self, shot: Shot) -> None:
        self._follow(shot)
        if self._needs_search(shot):
            self._search(shot)
        for follower in self._followed.copy():
            if shot.time - follower.last_seen > PATIENCE_SECONDS:
                self._let_go(follower)
        everyone = [*self._bystanders, *(follower.face for follower in self._followed)]
        for follower in self._followed:
            follower.record(shot, [each for each in everyone if not each.is_at(follower.face)])

    def tracks(self) -> list[PersonTracks]:
        return self._finished + [follower.tracks() for follower in self._followed]

    def bystanders(self) -> BystanderTrack:
        return BystanderTrack.from_rows(self._bystander_rows)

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

    def _needs_search(self, shot: Shot) -> bool:
        if len(self._in_view(shot)) < max(len(self._followed), 1):
            return True
        # Bystanders are painted out for the body network, so it needs to know where they are now.
        return shot.begins(BODY_TICKS if self._bystanders else SEARCH_TICKS)

    def _search(self, shot: Shot) -> None:
        places = self._search_view(shot, whole_view(shot.image))
        bystanders = [place for place in places if not self._is_followed(place, shot)]
        self._bystander_rows += [
            {"time": shot.time, "quality": each.score, "centre": each.centre, "size": each.size}
            for each in bystanders
        ]
        # Someone half hidden behind the learner is no longer detected, but is still there.
        if bystanders or shot.time - self._bystanders_seen > HIDDEN_BYSTANDER_SECONDS:
            self._bystanders, self._bystanders_seen = bystanders, shot.time

        best = max((_prominence(each.face, shot) for each in self._in_view(shot)), default=0)
        views = closer_views(shot.image)
        # One more view a frame is cheap. A segment's first frame gets all, so borders lose nothing.
        if shot.opens_segment and best < UNRIVALLED_PROMINENCE:
            for view in views:
                self._search_view(shot, view)
        elif not best:
            self._search_view(shot, views[shot.tick % len(views)])

    def _search_view(self, shot: Shot, view: Crop) -> list[Detection]:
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
        self._followed.append(Follower(self._networks, self._readers, face, shot))


def _prominence(place: Place, shot: Shot) -> float:
    return float(prominence(place.centre, place.size, extent_of(shot.image)))
