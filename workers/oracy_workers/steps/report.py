from concurrent.futures import ThreadPoolExecutor
from functools import partial

from oracy_backend import storage
from oracy_backend.feelings import estimates
from oracy_backend.jobs.leases import completing, holding
from oracy_backend.jobs.models import Job
from oracy_backend.library.guidance import guidance_for
from oracy_backend.practice.selectors import brief_of
from oracy_backend.replies.selectors import accepted_edits
from oracy_backend.speaking import analysis
from oracy_backend.speaking.models import Recording
from oracy_inference.client import InferenceFailedError
from oracy_inference.feedback.estimate import FAILED, make_estimate, with_moments
from oracy_inference.feedback.report import write_report
from oracy_inference.feedback.stills import StillMaker
from oracy_inference.schema.codec import decode
from oracy_inference.schema.cues import SegmentCues, put_back
from oracy_inference.schema.edits import with_edits
from oracy_inference.schema.estimate import Baseline, EmotionRequest, Estimate
from oracy_inference.schema.tracks import SegmentTracks, gather_tracks
from oracy_workers.files import local_copy, segment_key, tracks_key
from oracy_workers.inference import OUTAGES, inference_client

DECODING_THREADS = 2


def report(job: Job) -> None:
    """Score the whole recording's tracks, estimate where that is on, add stills, and store both."""
    with holding(job) as recording:
        names = list(recording.segments.values_list("name", flat=True))
        brief, guidance = brief_of(recording), guidance_for(recording)
        edits = accepted_edits(recording)
        material = estimates.material_for(recording)
        needs_stills, part = not recording.is_take, recording.parts.get()
    cues = material.cues if material else None
    tracks = gather_tracks(recording.media_info, (_tracks(recording, name, cues) for name in names))
    observed = with_edits(tracks.without_cues(), edits)
    written = write_report(observed, inference_client().score(observed, brief), brief, guidance)
    request, estimate = EmotionRequest(tracks, material.earlier if material else []), Estimate()
    if material:
        estimate, baseline = _estimate(request, material)
        estimate = with_moments(estimate, written, guidance)
    if needs_stills:
        with ThreadPoolExecutor(DECODING_THREADS) as pool:
            maker = StillMaker(inference_client(), partial(local_copy, part), pool, OUTAGES)
            written, estimate = maker.add_stills(request, written, estimate)
    with completing(job) as recording:
        if material:
            estimates.keep_estimate(recording, estimate, baseline)
        estimates.drop_cues(recording)
        analysis.finish_report(recording, written)
    # Any that a worker stopped before deleting.
    storage.delete_folder(segment_key(recording))


def _tracks(recording: Recording, name: str, cues: dict[str, SegmentCues] | None) -> SegmentTracks:
    tracks: SegmentTracks = decode(storage.get_bytes(tracks_key(recording, name)), SegmentTracks)
    return put_back(tracks, cues[name]) if cues else tracks


def _estimate(
    request: EmotionRequest, material: estimates.Material
) -> tuple[Estimate, Baseline | None]:
    if material.cues is None:
        return FAILED, None
    return make_estimate(inference_client(), request, fault=InferenceFailedError)
