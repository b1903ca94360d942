from oracy_backend import storage
from oracy_backend.jobs.leases import completing, holding
from oracy_backend.jobs.models import Job
from oracy_backend.speaking import analysis
from oracy_workers.files import segment_key, tracks_key
from oracy_workers.inference import inference_client


def perceive(job: Job) -> None:
    """Turn one segment into tracks. Neither is decoded here."""
    with holding(job) as recording:
        assert job.segment
        name = job.segment.name
    tracks = inference_client().perceive(storage.get_bytes(segment_key(recording, name)))
    storage.put_bytes(tracks_key(recording, name), tracks)
    with completing(job) as recording:
        analysis.finish_segment(recording, name)
    storage.delete(segment_key(recording, name))
