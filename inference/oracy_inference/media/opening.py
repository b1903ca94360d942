"""The one way that a recording is opened: by content, with no way to reach anything else."""

import errno
import io
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import av
from av.container import InputContainer

# Demuxers that read only the bytes they are given, and that keep time.
FORMATS = "aac,ac3,aiff,amr,asf,au,avi,caf,dv,eac3,flac,flv,ivf,matroska,mov,mp3,mpeg,mpegts,mxf,ogg,w64,wav,wv"  # noqa: E501


class _NamelessFile:
    """Hides the file's name, which FFmpeg would take as a hint of its format."""

    def __init__(self, file: io.FileIO) -> None:
        self._file = file
        self.read = file.read
        self.tell = file.tell

    def seek(self, offset: int, whence: int) -> int:
        try:
            return self._file.seek(offset, whence)
        except OSError:  # a damaged file named an impossible position; the demuxer may recover
            return -errno.EINVAL


@contextmanager
def open_media(path: Path) -> Iterator[InputContainer]:
    with (
        io.FileIO(path) as file,
        av.open(
            _NamelessFile(file),
            mode="r",
            container_options={"format_whitelist": FORMATS, "protocol_whitelist": "none"},
            metadata_errors="replace",
            buffer_size=64 * 1024,
        ) as container,
    ):
        yield container
