from oracy_backend import storage
from oracy_backend.jobs.leases import completing, holding
from oracy_backend.jobs.models import Job
from oracy_backend.speaking import analysis
from oracy_inference.feedback.report import write_report
from oracy_inference.schema.brief import Brief
from oracy_inference.schema.codec import decode
from oracy_inference.schema.tracks import SegmentTracks, gather_tracks
from oracy_workers.files import segment_key, tracks_key
from oracy_workers.inference import inference_client


def report(job: Job) -> None:
    """Score the whole recording's tracks, and store the report."""
    with holding(job) as recording:
        keys = [tracks_key(recording, segment.name) for segment in recording.segments.all()]
        task = recording.session.task
    tracks = gather_tracks(
        recording.media_info, (decode(storage.get_bytes(key), SegmentTracks) for key in keys)
    )
    brief = task.brief if task else Brief()
    written = write_report(tracks, inference_client().score(tracks, brief), brief)
    with completing(job) as recording:
        analysis.finish_report(recording, written)
    # Any that a worker stopped before deleting.
    storage.delete_folder(segment_key(recording))
