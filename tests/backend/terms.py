from datetime import timedelta

from django.utils import timezone

from oracy_backend.speaking import analysis
from oracy_backend.speaking.services import hand_in
from tests.backend.school import SOUND_ONLY


def send(school, report, days_ago=0, *, at=None, task=None, learner=None):
    """A recording with a report, handed in at a chosen time, with no file and no analysis."""
    with school.scope():
        person = (learner or school.learner).person
        recording = hand_in(person, task or school.task, file_name="answer.mp4", size=1).recording
        recording.submitted_at = at or timezone.now() - timedelta(days=days_ago)
        analysis.accept(recording, SOUND_ONLY)
        analysis.finish_report(recording, report)
    return recording
