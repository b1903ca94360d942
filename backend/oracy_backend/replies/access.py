"""Whoever sees a recording sees its replies. Its learner writes them, and its staff settle them."""

from collections import defaultdict
from datetime import timedelta
from uuid import UUID

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from oracy_backend.assignments.models import Task
from oracy_backend.feelings.access import can_answer
from oracy_backend.replies.models import Reply, ReplyStatus
from oracy_backend.schools.models import Person
from oracy_backend.speaking.access import recordings_for
from oracy_backend.speaking.models import Recording

NEWS_FOR = timedelta(days=7)


def replies_for(person: Person) -> QuerySet[Reply]:
    return Reply.objects.filter(recording__in=recordings_for(person))


def waiting_for(person: Person) -> QuerySet[Reply]:
    return replies_for(person).filter(status=ReplyStatus.WAITING)


def answered_lately(learner: Person) -> set[UUID]:
    """The recordings in which a teacher has just settled one of the learner's replies."""
    settled = Reply.objects.filter(author=learner, settled_at__gt=timezone.now() - NEWS_FOR)
    return set(settled.values_list("recording", flat=True))


def waiting_by_learner(person: Person, task: Task) -> defaultdict[UUID, list[Reply]]:
    waiting = defaultdict[UUID, list[Reply]](list)
    for reply in waiting_for(person).filter(recording__session__task=task):
        waiting[reply.author_id].append(reply)
    return waiting


def access_reply(person: Person, reply_id: UUID) -> Reply:
    return get_object_or_404(replies_for(person).select_related("recording"), id=reply_id)


def require_speaker(person: Person, recording: Recording) -> None:
    if not can_answer(person, recording):
        raise PermissionDenied(_("Only the learner can do this."))
