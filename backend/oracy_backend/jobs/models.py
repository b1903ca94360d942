from django.db import models
from django.db.models.functions import Now

from oracy_backend.schools.models import School
from oracy_backend.speaking.models import Recording, Segment


class JobKind(models.TextChoices):
    PREPARE = "prepare"
    PERCEIVE = "perceive"
    REPORT = "report"
    PLAYBACK = "playback"


class Lane(models.TextChoices):
    """Each lane has slots of its own, so that one kind of work cannot hold up another."""

    CUTTING = "cutting"
    INFERENCE = "inference"
    PLAYBACK = "playback"


class Job(models.Model):
    """Work still to do; a finished job is deleted. Any job whose `due_at` has passed may be
    handed out. Until then, one with a `lease` holds a slot of its lane.
    """

    school = models.ForeignKey(School, models.CASCADE, related_name="+")
    recording = models.ForeignKey(Recording, models.CASCADE, related_name="+")
    segment = models.ForeignKey(Segment, models.CASCADE, null=True, related_name="+")
    kind = models.CharField(max_length=16, choices=JobKind)
    lane = models.CharField(max_length=16, choices=Lane)
    submitted_at = models.DateTimeField(help_text="The recording's, for oldest first.")
    due_at = models.DateTimeField(db_default=Now())
    lease = models.UUIDField(null=True)
    tries = models.PositiveSmallIntegerField(default=0)

    class Meta:
        constraints = [
            models.UniqueConstraint(
                fields=["recording", "kind", "segment"], nulls_distinct=False, name="one_job"
            )
        ]
        indexes = [
            models.Index(fields=["school", "lane", "submitted_at", "id"], name="next_job"),
            models.Index(fields=["lane"], condition=models.Q(lease__isnull=False), name="leased"),
        ]

    def __str__(self) -> str:
        return f"{self.kind} job {self.pk} of recording {self.recording_id}"


class Turn(models.Model):
    """When a school last had a job handed out in a lane."""

    school = models.ForeignKey(School, models.CASCADE, related_name="+")
    lane = models.CharField(max_length=16, choices=Lane)
    taken_at = models.DateTimeField(null=True)

    class Meta:
        constraints = [models.UniqueConstraint(fields=["school", "lane"], name="one_turn")]

    def __str__(self) -> str:
        return f"{self.lane} turn of school {self.school_id}"
