"""The workers' side of an estimate. Each function needs the recording locked."""

from collections import defaultdict
from dataclasses import dataclass

import msgspec
from django.db.models import QuerySet

from oracy_backend.feelings.models import StoredCues, StoredEstimate
from oracy_backend.feelings.policy import lock_policy
from oracy_backend.speaking.models import Recording, Segment
from oracy_backend.speaking.selectors import recorder_of
from oracy_inference.schema.codec import decode, encode
from oracy_inference.schema.cues import SegmentCues
from oracy_inference.schema.estimate import EARLIER_RECORDINGS, Baseline, Estimate


@dataclass(frozen=True)
class Material:
    """What an estimate is made from, beside the tracks."""

    cues: dict[str, SegmentCues] | None  # by segment; None if perceiving any of them failed
    earlier: list[Baseline]


def keep_cues(segment: Segment, cues: SegmentCues | None) -> None:
    if lock_policy(segment.school_id).infers_emotion:
        data = encode(cues) if cues else None
        StoredCues.objects.update_or_create(
            school_id=segment.school_id, segment=segment, defaults={"data": data}
        )


def material_for(recording: Recording) -> Material | None:
    """None unless emotion has been on for the whole of the analysis."""
    if not (lock_policy(recording.school_id).infers_emotion and _has_all_cues(recording)):
        return None
    stored = _cues_of(recording).values_list("segment__name", "data")
    cues: dict[str, SegmentCues] = {
        name: decode(bytes(data), SegmentCues) for name, data in stored if data
    }
    return Material(cues if len(cues) == len(stored) else None, _earlier_baselines(recording))


def keep_estimate(recording: Recording, estimate: Estimate, baseline: Baseline | None) -> None:
    """Missing cues show that emotion was turned off meanwhile, even if it is on again."""
    if lock_policy(recording.school_id).infers_emotion and _has_all_cues(recording):
        StoredEstimate.objects.update_or_create(
            school_id=recording.school_id,
            participant=recorder_of(recording),
            defaults={
                "recording": recording,
                "document": msgspec.json.encode(estimate).decode(),
                "main_state": _main_state(estimate),
                "baseline": encode(baseline) if baseline else None,
            },
        )


def drop_cues(recording: Recording) -> None:
    _cues_of(recording).delete()


def _earlier_baselines(recording: Recording) -> list[Baseline]:
    others = StoredEstimate.objects.filter(participant__person=recording.recorded_by_id)
    latest = others.exclude(recording=recording).order_by("-recording__submitted_at")
    baselines = latest.exclude(baseline=None).values_list("baseline", flat=True)
    return [decode(bytes(data), Baseline) for data in baselines[:EARLIER_RECORDINGS] if data]


def _cues_of(recording: Recording) -> QuerySet[StoredCues]:
    return StoredCues.objects.filter(segment__recording=recording)


def _has_all_cues(recording: Recording) -> bool:
    return _cues_of(recording).count() == recording.total


def _main_state(estimate: Estimate) -> str:
    seconds: dict[str, float] = defaultdict(float)
    for stretch in estimate.states:
        seconds[stretch.state] += stretch.seconds
    return max(seconds, key=seconds.__getitem__, default="")
