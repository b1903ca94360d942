"""A segment of picture in, its tracks out."""

import cv2

from oracy_inference.media.frames import decode_frames
from oracy_inference.perception.picture.crops import extent_of
from oracy_inference.perception.picture.light import scene_brightness
from oracy_inference.perception.picture.networks import Networks
from oracy_inference.perception.picture.people import People
from oracy_inference.perception.picture.shot import Shot
from oracy_inference.perception.readers import Readers
from oracy_inference.pretrained.landmarks import LANDMARKS
from oracy_inference.schema.media import PictureSegment
from oracy_inference.schema.picture_tracks import TICKS_PER_SECOND, PictureTracks, Row, SceneTrack

LONGEST_SIDE_PIXELS = 1920  # up to here, converting a frame as it is costs less than shrinking it


class PicturePerceiver:
    """Use one instance for each thread. It keeps nothing from one segment to the next."""

    def __init__(self) -> None:
        cv2.setNumThreads(1)  # segments run side by side, so OpenCV's own threads only compete
        self.networks = Networks(LANDMARKS.fetch())

    def perceive(self, segment: PictureSegment, readers: Readers | None = None) -> PictureTracks:
        people = People(self.networks, readers)
        scene: list[Row] = []
        captured = None
        for frame in decode_frames(segment, TICKS_PER_SECOND):
            image = frame.rgb(LONGEST_SIDE_PIXELS)
            people.watch(
                Shot(image, frame.time, frame.captured, frame.tick, opens_segment=not scene)
            )
            scene.append(
                {
                    "time": frame.time,
                    "quality": 0.5 if frame.captured == captured else 1,
                    "brightness": scene_brightness(image),
                    "extent": extent_of(image),
                }
            )
            captured = frame.captured
        return PictureTracks(
            segment.start,
            segment.end,
            SceneTrack.from_rows(scene),
            people.tracks(),
            people.bystanders(),
            {"landmarks": LANDMARKS.version},
            [coded.time for coded in segment.frames if coded.keyframe and coded.shown],
        )
