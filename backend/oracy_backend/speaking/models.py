from uuid import UUID

import msgspec
from django.db import models
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from oracy_backend.assignments.models import Task
from oracy_backend.schools.models import NO_NUL, Person, SchoolOwned
from oracy_inference.schema.media import REFUSAL_MESSAGES, MediaInfo, Refusal

MAX_TAKE_SECONDS = 60


class SpeakingSession(SchoolOwned):
    """One occasion of speaking. For a task, it is one attempt. With none, it is a practice take."""

    task = models.ForeignKey(Task, models.PROTECT, null=True, related_name="sessions")

    class Meta:
        ordering = ["-created_at", "id"]


class Participant(SchoolOwned):
    session = models.ForeignKey(SpeakingSession, models.CASCADE, related_name="participants")
    person = models.ForeignKey(Person, models.PROTECT, related_name="+")

    class Meta:
        constraints = [models.UniqueConstraint(fields=["session", "person"], name="one_seat")]


class Stage(models.TextChoices):
    QUEUED = "queued", _("Waiting to start")
    PREPARING = "preparing", _("Checking the file")
    ANALYSING = "analysing", _("Watching and listening")
    REPORTING = "reporting", _("Writing the report")
    READY = "ready", _("Ready")
    FAILED = "failed", _("No report yet")
    REFUSED = "refused", _("File not accepted")


class PlaybackState(models.TextChoices):
    PENDING = "pending"
    READY = "ready"
    FAILED = "failed"


class Flag(models.TextChoices):
    """Why a report has no score, or why its score does not tell the whole story."""

    NO_SPEECH = "no_speech", _("No speech heard")
    TOO_NOISY = "too_noisy", _("Too noisy to score")
    OTHER_TEXT = "other_text", _("Sounds like another text")
    OTHER_LANGUAGE = "other_language", _("Not heard as English")
    TOO_LITTLE_SPEECH = "too_little_speech", _("Too short to score")
    OFF_TOPIC = "off_topic", _("May be off the topic")
    PART_READ = "part_read", _("Only part of the text")


# A file that was refused, could never be opened or could not be heard costs the learner nothing.
USES_ATTEMPT = ~models.Q(flag__in=["no_speech", "too_noisy"]) & (
    ~models.Q(stage__in=["refused", "failed"]) | models.Q(media__isnull=False)
)


class Recording(SchoolOwned):
    session = models.ForeignKey(SpeakingSession, models.CASCADE, related_name="recordings")
    recorded_by = models.ForeignKey(Person, models.PROTECT, related_name="+")
    submitted_at = models.DateTimeField()
    stage = models.CharField(max_length=16, choices=Stage, default=Stage.QUEUED)
    refusal = models.CharField(max_length=32, blank=True)
    flag = models.CharField(
        max_length=32, choices=Flag, blank=True, help_text="As its report found."
    )
    overall_score = models.FloatField(null=True, help_text="Its report's suggestion, from 0 to 10.")
    media = models.JSONField(null=True, help_text="MediaInfo, once the file has been probed.")
    done = models.PositiveIntegerField(default=0, help_text="Segments analysed.")
    total = models.PositiveIntegerField(default=0, help_text="Segments cut so far.")
    playback_state = models.CharField(
        max_length=16, choices=PlaybackState, default=PlaybackState.PENDING
    )
    playback_key = models.CharField(max_length=255, blank=True)
    playback_type = models.CharField(max_length=100, blank=True)
    playback_size = models.PositiveBigIntegerField(default=0)
    uses_attempt = models.GeneratedField(
        expression=USES_ATTEMPT, output_field=models.BooleanField(), db_persist=True
    )

    class Meta:
        ordering = ["-submitted_at", "id"]
        indexes = [models.Index(fields=["school", "-submitted_at"], name="newest_recordings")]

    @property
    def folder(self) -> str:
        return recording_folder(self.school_id, self.id)

    @property
    def is_take(self) -> bool:
        return self.session.task_id is None

    @property
    def infers_emotion(self) -> bool:
        return not self.is_take and self.school.infers_emotion

    def is_too_long(self, media: MediaInfo) -> bool:
        """Beyond what probing checks. A browser stops recording a little after it is told to."""
        return self.is_take and media.duration > MAX_TAKE_SECONDS + 2

    @property
    def media_info(self) -> MediaInfo:
        return msgspec.convert(self.media, MediaInfo)

    @property
    def duration(self) -> float | None:
        return self.media_info.duration if self.media else None

    @property
    def has_picture(self) -> bool:
        return bool(self.media and self.media_info.picture)

    @property
    def has_no_speech(self) -> bool:
        return self.flag == Flag.NO_SPEECH

    @property
    def is_working(self) -> bool:
        return self.stage not in (Stage.READY, Stage.FAILED, Stage.REFUSED)

    @property
    def can_retry(self) -> bool:
        return self.stage == Stage.FAILED or self.playback_state == PlaybackState.FAILED

    @property
    def is_late(self) -> bool:
        task = self.session.task
        return bool(task and task.due_at and self.submitted_at > task.due_at)

    @property
    def message(self) -> str:
        if self.refusal == Refusal.TOO_LONG and self.is_take:
            message = gettext("This recording is too long. The limit is %(seconds)d seconds.")
            return message % {"seconds": MAX_TAKE_SECONDS}
        if self.stage == Stage.REFUSED:
            return gettext(REFUSAL_MESSAGES[Refusal(self.refusal)])
        if self.stage == Stage.FAILED:
            return gettext("We could not make the report. The recording is safe. Try again.")
        if self.has_no_speech:
            return gettext("We could not hear any speech in this recording.")
        if self.flag == Flag.TOO_NOISY:
            return gettext("This recording was too noisy to score. Try a quieter place.")
        return ""


def recording_folder(school_id: UUID, recording_id: UUID) -> str:
    return f"schools/{school_id}/recordings/{recording_id}/"


class RecordingPart(SchoolOwned):
    """A stretch of a recording with a header of its own. An uploaded file is one part."""

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="parts")
    index = models.PositiveIntegerField(default=0)
    clock_offset = models.FloatField(default=0, help_text="Its start on the recording's clock.")
    file_name = models.CharField(max_length=255)
    size = models.PositiveBigIntegerField()
    has_original = models.BooleanField(default=False, help_text="Until then, it is in chunks.")
    is_cut = models.BooleanField(default=False)

    class Meta:
        ordering = ["index"]
        constraints = [models.UniqueConstraint(fields=["recording", "index"], name="one_part")]

    @property
    def original_key(self) -> str:
        return f"{recording_folder(self.school_id, self.recording_id)}originals/{self.index}"


class Segment(SchoolOwned):
    """The unit of analysis. Its bytes are stored until its tracks are."""

    recording = models.ForeignKey(Recording, models.CASCADE, related_name="segments")
    name = models.CharField(max_length=64, help_text="The same each time the file is cut.")
    has_tracks = models.BooleanField(default=False)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["recording", "name"], name="one_segment")]


class Upload(SchoolOwned):
    """A file on its way in. It becomes a recording, and an attempt, only when it is finished."""

    person = models.ForeignKey(Person, models.CASCADE, related_name="+")
    # An expired upload outlives its task, so that the sweep still finds its chunks.
    task = models.ForeignKey(Task, models.SET_NULL, null=True, blank=True, related_name="uploads")
    session = models.OneToOneField(
        SpeakingSession,
        models.CASCADE,
        null=True,
        blank=True,
        related_name="upload",
        help_text="For a practice take, in place of a task.",
    )
    file_name = models.CharField(max_length=255, validators=[NO_NUL])
    size = models.PositiveBigIntegerField()
    received = models.PositiveBigIntegerField(default=0)
    crc32 = models.PositiveBigIntegerField(default=0, help_text="Of the bytes received.")
    expires_at = models.DateTimeField()
    part = models.OneToOneField(
        RecordingPart, models.CASCADE, null=True, blank=True, related_name="upload"
    )

    class Meta:
        ordering = ["-created_at", "id"]

    @property
    def folder(self) -> str:
        return f"schools/{self.school_id}/uploads/{self.id}/"


class Chunk(SchoolOwned):
    upload = models.ForeignKey(Upload, models.CASCADE, related_name="chunks")
    offset = models.PositiveBigIntegerField()
    size = models.PositiveIntegerField()
    sha256 = models.CharField(max_length=64)

    class Meta:
        ordering = ["offset"]
        constraints = [models.UniqueConstraint(fields=["upload", "offset"], name="one_chunk")]

    @property
    def key(self) -> str:
        """Named by content, so that a request that loses a race cannot overwrite the winner."""
        return f"{self.upload.folder}{self.offset}-{self.sha256}"
