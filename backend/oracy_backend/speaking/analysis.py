"""How a recording moves through its analysis. Each function needs the recording locked."""

import msgspec

from oracy_backend.jobs.models import Job, JobKind
from oracy_backend.jobs.queue import enqueue
from oracy_backend.replies.upkeep import follow_moments
from oracy_backend.reports.services import add_report_version
from oracy_backend.speaking.models import Flag, PlaybackState, Recording, RecordingPart, Stage
from oracy_backend.speaking.prompts import prompt_on_commit
from oracy_inference.schema.media import MediaInfo, Refusal
from oracy_inference.schema.report import EventKind, Measure, Report, Skill, Speaker, Topic

NOTHING_HEARD = {EventKind.NO_SOUND, EventKind.NO_SPEECH}
PART_READ_BELOW = 0.8


def begin_preparing(recording: Recording) -> None:
    _save(recording, Stage.PREPARING)


def accept(recording: Recording, media: MediaInfo) -> None:
    recording.media = msgspec.to_builtins(media)
    _save(recording, Stage.ANALYSING)


def add_segment(recording: Recording, name: str) -> None:
    segment, is_new = recording.segments.get_or_create(school_id=recording.school_id, name=name)
    if not segment.has_tracks:
        enqueue(JobKind.PERCEIVE, recording, segment)
    if is_new:
        recording.total += 1
        recording.save(update_fields=["total"])


def finish_cutting(recording: Recording, part: RecordingPart, names: list[str]) -> None:
    part.has_original = part.is_cut = True
    part.save()
    # An earlier try, with another version of the cutter, may have cut in other places.
    recording.segments.exclude(name__in=names).delete()
    recording.total = len(names)
    recording.done = recording.segments.filter(has_tracks=True).count()
    _queue_playback(recording)
    _report_when_complete(recording)


def finish_segment(recording: Recording, name: str) -> None:
    recording.done += recording.segments.filter(name=name, has_tracks=False).update(has_tracks=True)
    _report_when_complete(recording)


def finish_report(recording: Recording, report: Report) -> None:
    add_report_version(recording, report)
    follow_moments(recording)
    recording.flag = _flag(report.speakers[0])
    recording.overall_score = report.speakers[0].scores.get(Skill.OVERALL)
    _save(recording, Stage.READY)


def finish_playback(recording: Recording, key: str, mime_type: str, size: int) -> None:
    recording.playback_state = PlaybackState.READY
    recording.playback_key = key
    recording.playback_type = mime_type
    recording.playback_size = size
    _save(recording)


def refuse(recording: Recording, reason: Refusal) -> None:
    Job.objects.filter(recording=recording).delete()
    recording.segments.all().delete()
    recording.done = recording.total = 0
    recording.media = None
    recording.playback_state = PlaybackState.PENDING
    recording.refusal = reason
    _save(recording, Stage.REFUSED)


def cancel_other_jobs(failing: Job) -> None:
    jobs = Job.objects.filter(recording=failing.recording_id).exclude(id=failing.id)
    jobs.exclude(kind=JobKind.PLAYBACK).delete()


def fail_analysis(recording: Recording) -> None:
    """A report that could not be made again, after a correction, stays as it was."""
    _queue_playback(recording)
    _save(recording, Stage.READY if recording.stage == Stage.READY else Stage.FAILED)


def fail_playback(recording: Recording) -> None:
    recording.playback_state = PlaybackState.FAILED
    _save(recording)


def _flag(speaker: Speaker) -> str:
    """The first that applies, or an empty string."""
    seen = {event.kind for event in speaker.events}
    is_unscored = Topic.SCORES in speaker.not_measured and not speaker.scores
    applies = {
        Flag.NO_SPEECH: bool(seen & NOTHING_HEARD),
        Flag.TOO_NOISY: EventKind.TOO_NOISY_TO_SCORE in seen,
        Flag.OTHER_TEXT: EventKind.OTHER_TEXT in seen,
        Flag.OTHER_LANGUAGE: is_unscored and EventKind.OTHER_LANGUAGE in seen,
        Flag.TOO_LITTLE_SPEECH: is_unscored,
        Flag.OFF_TOPIC: EventKind.OFF_TOPIC in seen,
        Flag.PART_READ: speaker.measures.get(Measure.TEXT_READ_SHARE, 1) < PART_READ_BELOW,
    }
    return next((flag for flag, holds in applies.items() if holds), "")


def _queue_playback(recording: Recording) -> None:
    if recording.media and recording.playback_state == PlaybackState.PENDING:
        enqueue(JobKind.PLAYBACK, recording)


def _report_when_complete(recording: Recording) -> None:
    if recording.done < recording.total or recording.parts.filter(is_cut=False).exists():
        _save(recording)
    else:
        enqueue(JobKind.REPORT, recording)
        _save(recording, Stage.REPORTING)


def _save(recording: Recording, stage: Stage | None = None) -> None:
    recording.stage = stage or recording.stage
    recording.save()
    prompt_on_commit(recording.id)
