from pathlib import Path

from oracy_backend import storage
from oracy_backend.jobs.leases import completing, holding
from oracy_backend.jobs.models import Job
from oracy_backend.speaking import analysis
from oracy_backend.speaking.models import Upload
from oracy_inference.media.cutting import cut
from oracy_inference.media.probe import probe
from oracy_inference.schema.codec import encode
from oracy_inference.schema.media import MediaRefusedError, Refusal, Segment
from oracy_workers.files import local_copy, segment_key


def prepare(job: Job) -> None:
    """Join the chunks, check the file, queue its segments, and keep the original."""
    with holding(job) as recording:
        analysis.begin_preparing(recording)
        part = recording.parts.get()
        upload = Upload.objects.filter(part=part).first()
    try:
        with local_copy(part) as path:
            names = _cut_and_queue(job, path)
            # Last, so that perception is already busy while this is sent.
            if not part.has_original:
                storage.put_file(part.original_key, path)
    except MediaRefusedError as error:
        with completing(job) as recording:
            analysis.refuse(recording, error.reason)
        storage.delete_folder(recording.folder)
    else:
        with completing(job) as recording:
            analysis.finish_cutting(recording, part, names)
    if upload:
        storage.delete_folder(upload.folder)


def _cut_and_queue(job: Job, path: Path) -> list[str]:
    media = probe(path)
    with holding(job) as recording:
        if recording.is_too_long(media):
            raise MediaRefusedError(Refusal.TOO_LONG)
        analysis.accept(recording, media)
        analysed = set(recording.segments.filter(has_tracks=True).values_list("name", flat=True))
    names = []
    for segment in cut(path, media):
        name = _name(segment)
        names.append(name)
        if name not in analysed:
            storage.put_bytes(segment_key(recording, name), encode(segment))
            with holding(job) as recording:
                analysis.add_segment(recording, name)
    return names


def _name(segment: Segment) -> str:
    return f"{segment.__struct_config__.tag}-{segment.start:.6f}-{segment.end:.6f}"
