"""The tracks of a whole recording, as the endpoints after perception receive them."""

from collections.abc import Iterable

from msgspec import Struct

from oracy_inference.schema.media import MediaInfo
from oracy_inference.schema.picture_tracks import PictureTracks
from oracy_inference.schema.sound_tracks import SoundTracks, Tone

SegmentTracks = PictureTracks | SoundTracks


class RecordingTracks(Struct):
    media: MediaInfo
    picture: list[PictureTracks]
    sound: list[SoundTracks]

    @property
    def tones(self) -> list[Tone]:
        return [tone for segment in self.sound if segment.cues for tone in segment.cues.tones]

    def without_cues(self) -> "RecordingTracks":
        picture = [tracks.without_cues() for tracks in self.picture]
        sound = [tracks.without_cues() for tracks in self.sound]
        return RecordingTracks(self.media, picture, sound)


def gather_tracks(media: MediaInfo, segments: Iterable[SegmentTracks]) -> RecordingTracks:
    """Put segments in time order. Pass a generator, so that bulky arrays are freed one by one."""
    picture, sound = [], []
    for tracks in segments:
        if isinstance(tracks, PictureTracks):
            picture.append(tracks.compact())
        else:
            sound.append(tracks)
    picture.sort(key=lambda tracks: tracks.start)
    sound.sort(key=lambda tracks: tracks.start)
    return RecordingTracks(media, picture, sound)
