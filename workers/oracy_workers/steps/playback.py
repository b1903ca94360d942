import os
from concurrent.futures import ThreadPoolExecutor

from oracy_backend import storage
from oracy_backend.jobs.leases import completing, holding
from oracy_backend.jobs.models import Job
from oracy_backend.speaking import analysis
from oracy_inference.media.playback import make_playable, playable_suffix
from oracy_workers.files import local_copy

NICENESS = 10


def make_playback(job: Job) -> None:
    """Store a copy that browsers can play and seek in."""
    with holding(job) as recording:
        part = recording.parts.get()
    media = recording.media_info
    with local_copy(part) as path:
        target = path.with_name("playback" + playable_suffix(path, media))
        # Transcoding yields to analysis. Linux keeps niceness per thread, and it cannot be undone.
        with ThreadPoolExecutor(1, initializer=os.nice, initargs=(NICENESS,)) as background:
            mime_type = background.submit(make_playable, path, media, target).result()
        key, size = recording.folder + target.name, target.stat().st_size
        storage.put_file(key, target)
    with completing(job) as recording:
        analysis.finish_playback(recording, key, mime_type, size)
