"""Cues are perceived only on request, and are kept apart from the tracks that outlive them."""

from msgspec import Raw, Struct, structs

from oracy_inference.schema.picture_tracks import PersonCues
from oracy_inference.schema.sound_tracks import SoundCues, SoundTracks
from oracy_inference.schema.tracks import SegmentTracks


class PerceptionRequest(Struct):
    segment: Raw  # an encoded `Segment`, which the sender need not decode
    with_cues: bool = False


class SegmentCues(Struct):
    sound: SoundCues | None = None
    people: list[PersonCues | None] = []


def cues_of(tracks: SegmentTracks) -> SegmentCues:
    if isinstance(tracks, SoundTracks):
        return SegmentCues(sound=tracks.cues)
    return SegmentCues(people=[person.cues for person in tracks.people])


def put_back(tracks: SegmentTracks, cues: SegmentCues) -> SegmentTracks:
    if isinstance(tracks, SoundTracks):
        return structs.replace(tracks, cues=cues.sound)
    pairs = zip(tracks.people, cues.people, strict=True)
    people = [structs.replace(person, cues=own) for person, own in pairs]
    return structs.replace(tracks, people=people)
