from functools import partial

from oracy_backend import storage
from oracy_backend.feelings.estimates import keep_cues
from oracy_backend.jobs.leases import completing, holding
from oracy_backend.jobs.models import Job
from oracy_backend.speaking import analysis
from oracy_inference.client import InferenceFailedError
from oracy_inference.feedback.estimate import perceive_cues
from oracy_inference.schema.codec import encode
from oracy_inference.schema.cues import cues_of
from oracy_workers.files import segment_key, tracks_key
from oracy_workers.inference import inference_client


def perceive(job: Job) -> None:
    """Turn one segment into tracks, and into cues where the school infers emotion."""
    with holding(job) as recording:
        assert job.segment
        name = job.segment.name
        with_cues = recording.infers_emotion
    call = partial(inference_client().perceive, storage.get_bytes(segment_key(recording, name)))
    tracks, has_cues = perceive_cues(call, with_cues=with_cues, fault=InferenceFailedError)
    storage.put_bytes(tracks_key(recording, name), encode(tracks.without_cues()))
    with completing(job) as recording:
        if with_cues:
            keep_cues(job.segment, cues_of(tracks) if has_cues else None)
        analysis.finish_segment(recording, name)
    storage.delete(segment_key(recording, name))
