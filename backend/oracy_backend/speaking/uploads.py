"""Chunked, resumable uploads. Bytes are in the object store before they are acknowledged."""

import hashlib
import zlib
from datetime import timedelta
from uuid import UUID

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.db.models import Q
from django.shortcuts import get_object_or_404
from django.utils import timezone
from django.utils.translation import gettext as _

from oracy_backend import storage
from oracy_backend.assignments.access import tasks_for
from oracy_backend.assignments.models import Task
from oracy_backend.assignments.services import lock_task
from oracy_backend.errors import ConflictError
from oracy_backend.saving import save_valid
from oracy_backend.schools.models import Person, School
from oracy_backend.speaking.access import access_recording_or_take, access_upload, uploads_for
from oracy_backend.speaking.models import Chunk, Recording, SpeakingSession, Stage, Upload
from oracy_backend.speaking.services import add_recording, hand_in, require_attempt
from oracy_backend.tenancy.scope import school_scope
from oracy_inference.schema.media import MAX_BYTES, REFUSAL_MESSAGES, Refusal

CHUNK_SIZE = 4 * 2**20
MIN_CHUNK_SIZE = 64 * 2**10
MAX_UNFINISHED = 5
KEEP_FOR = timedelta(days=2)
# A chunk that was on its way as the upload expired has landed by then.
SWEEP_AFTER = timedelta(minutes=10)


@transaction.atomic
def start_upload(person: Person, task: Task, *, file_name: str, size: int) -> Upload:
    if not person.is_learner:
        raise PermissionDenied(_("Only a learner can hand in a recording."))
    if not 0 < size <= MAX_BYTES:
        refusal = Refusal.TOO_BIG if size > 0 else Refusal.EMPTY
        raise ValidationError(_(REFUSAL_MESSAGES[refusal]), code=refusal)
    task = lock_task(task)
    if task.is_closed:
        raise ConflictError("task_closed", _("Your teacher has closed this task."))
    require_attempt(person, task)
    upload = declare_file(person, file_name, size, task=task)
    unfinished = uploads_for(person).filter(part=None, session=None).order_by("-expires_at")
    for stalest in unfinished[MAX_UNFINISHED:]:
        abandon_upload(stalest)
    return upload


def declare_file(
    person: Person,
    file_name: str,
    size: int,
    *,
    task: Task | None = None,
    session: SpeakingSession | None = None,
) -> Upload:
    """For a task, or for a take's session. The caller has checked its limits."""
    upload = Upload(
        school_id=person.school_id,
        person=person,
        task=task,
        session=session,
        file_name=file_name,
        size=size,
        expires_at=timezone.now() + KEEP_FOR,
    )
    save_valid(upload)
    return upload


def store_chunk(person: Person, upload_id: UUID, offset: int, data: bytes) -> Upload:
    """Call outside any scope: the transfer lies between two short ones."""
    digest = hashlib.sha256(data).hexdigest()
    with school_scope(person.school_id):
        upload = access_upload(person, upload_id)
        chunk = Chunk(
            school_id=person.school_id, upload=upload, offset=offset, size=len(data), sha256=digest
        )
        if not _is_next(upload, chunk):
            return upload
    storage.put_bytes(chunk.key, data)
    with school_scope(person.school_id):
        upload = access_upload(person, upload_id, lock=True)
        if _is_next(upload, chunk):
            chunk.save()
            upload.received += chunk.size
            upload.crc32 = zlib.crc32(data, upload.crc32)
            upload.expires_at = timezone.now() + KEEP_FOR
            upload.save()
        return upload


def _is_next(upload: Upload, chunk: Chunk) -> bool:
    """True for the chunk that is due and False for a repeat. Anything else is an error."""
    if chunk.offset < upload.received:
        earlier = upload.chunks.filter(offset=chunk.offset, size=chunk.size).first()
        if earlier and earlier.sha256 == chunk.sha256:
            return False
        if earlier:
            raise _different_file()
    if chunk.offset != upload.received:
        message = _("The upload goes on from byte %d.") % upload.received
        raise ConflictError("wrong_offset", message, received=upload.received)
    remaining = upload.size - upload.received
    if chunk.size > remaining:
        raise ValidationError(_("This chunk goes past the end of the file."), code="past_the_end")
    if chunk.size < max(1, min(MIN_CHUNK_SIZE, remaining)):
        message = _("Every chunk but the last needs at least %d bytes.") % MIN_CHUNK_SIZE
        raise ValidationError(message, code="chunk_too_small")
    return True


@transaction.atomic
def finish_upload(person: Person, upload_id: UUID, *, crc32: int) -> Recording:
    """`crc32` is of the sender's whole file: it shows that every chunk came from that one file."""
    upload = access_upload(person, upload_id, lock=True)
    if upload.received < upload.size:
        message = _("Part of the file has not arrived yet.")
        raise ConflictError("incomplete", message, received=upload.received)
    if crc32 != upload.crc32:
        raise _different_file()
    if upload.part is None:
        name, size = upload.file_name, upload.size
        if upload.session:
            upload.part = add_recording(person, upload.session, file_name=name, size=size)
        else:
            task = get_object_or_404(tasks_for(person), id=upload.task_id)
            upload.part = hand_in(person, task, file_name=name, size=size)
        upload.save()
    return access_recording_or_take(person, upload.part.recording_id)


def abandon_upload(upload: Upload) -> None:
    if not Upload.objects.filter(id=upload.id, part=None).update(expires_at=timezone.now()):
        raise ConflictError("already_finished", _("This file has been handed in already."))


def sweep_uploads() -> None:
    """Remove expired uploads, but never chunks that are the only copy of a recording."""
    not_needed = Q(part=None) | Q(part__has_original=True) | Q(part__recording__stage=Stage.REFUSED)
    expired = Upload.objects.filter(not_needed, expires_at__lt=timezone.now() - SWEEP_AFTER)
    for school_id in School.objects.values_list("id", flat=True):
        with school_scope(school_id):
            uploads = list(expired.select_related("part__recording"))
        for upload in uploads:
            storage.delete_folder(upload.folder)
            if upload.part and upload.part.recording.stage == Stage.REFUSED:
                storage.delete_folder(upload.part.recording.folder)
            with school_scope(school_id):
                upload.delete()
                if upload.session_id:
                    SpeakingSession.objects.filter(id=upload.session_id, recordings=None).delete()


def _different_file() -> ConflictError:
    message = _("This is not the file that the upload began with. Start the upload again.")
    return ConflictError("different_file", message)
