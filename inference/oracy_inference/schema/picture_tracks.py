"""What is perceived in one segment of picture. Times are on the recording's clock."""

from msgspec import Struct


class PictureTracks(Struct, tag="picture"):
    start: float
    end: float
    models: dict[str, str]
