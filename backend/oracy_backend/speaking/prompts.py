"""Telling open pages that a recording has changed. A lost prompt loses nothing."""

from uuid import UUID

from asgiref.sync import async_to_sync
from channels.layers import get_channel_layer
from django.db import transaction


def group_of(recording_id: UUID) -> str:
    return f"recording.{recording_id}"


def prompt_on_commit(recording_id: UUID) -> None:
    def prompt_pages() -> None:
        async_to_sync(get_channel_layer().group_send)(group_of(recording_id), {"type": "changed"})

    transaction.on_commit(prompt_pages, robust=True)
