"""A recording's playable copy, streamed from the object store to those who may see it."""

import asyncio
import re
from collections.abc import AsyncIterator
from uuid import UUID

from botocore.response import StreamingBody
from django.db import connection
from django.http import Http404, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.utils.cache import get_conditional_response
from django.utils.http import quote_etag
from django.views.decorators.http import require_safe

from oracy_backend import storage
from oracy_backend.speaking.access import access_recording_or_take
from oracy_backend.speaking.models import PlaybackState, Recording
from oracy_backend.tenancy.middleware import SchoolRequest, opens_own_scope
from oracy_backend.tenancy.scope import school_scope

BLOCK_SIZE = 256 * 2**10
ONE_RANGE = re.compile(r"bytes=([0-9]{0,30})-([0-9]{0,30})", re.IGNORECASE)


@opens_own_scope
@require_safe
def recording_media(request: SchoolRequest, recording_id: UUID) -> HttpResponseBase:
    with school_scope(request.person.school_id):
        recording = access_recording_or_take(request.person, recording_id)
    # Back to the pool now: a stream lasts for as long as someone watches.
    connection.close()
    if recording.playback_state != PlaybackState.READY:
        raise Http404
    etag = quote_etag(recording.playback_key.rpartition("/")[2])
    wanted = (
        request.headers.get("Range", "") if request.headers.get("If-Range", etag) == etag else ""
    )
    response = get_conditional_response(request, etag) or _respond(request, recording, wanted)
    response["ETag"] = etag
    response["Accept-Ranges"] = "bytes"
    response["Content-Security-Policy"] = "default-src 'none'; media-src 'self'"
    return response


def _respond(request: SchoolRequest, recording: Recording, wanted: str) -> HttpResponseBase:
    size = recording.playback_size
    span = requested_range(wanted, size)
    headers = {"Content-Type": recording.playback_type}
    if span is None:
        status, span = 200, range(size)
    elif span:
        status = 206
        headers["Content-Range"] = f"bytes {span.start}-{span.stop - 1}/{size}"
    else:
        return HttpResponse(status=416, headers={"Content-Range": f"bytes */{size}"})
    headers["Content-Length"] = str(len(span))
    if request.method == "HEAD":
        return HttpResponse(status=status, headers=headers)
    try:
        body = storage.open_range(recording.playback_key, span)
    except storage.UNAVAILABLE:
        return HttpResponse(status=503, headers={"Retry-After": "5"})
    return StreamingHttpResponse(_blocks(body), status=status, headers=headers)


def requested_range(header: str, size: int) -> range | None:
    """Empty if it cannot be satisfied. None if the header is to be ignored, as HTTP allows."""
    match = ONE_RANGE.fullmatch(header.strip())
    if not match or not any(match.groups()):
        return None
    first, last = match.groups()
    if not first:
        return range(max(0, size - int(last)), size)
    if not last:
        return range(int(first), size)
    return range(int(first), min(int(last) + 1, size)) if int(first) <= int(last) else None


async def _blocks(body: StreamingBody) -> AsyncIterator[bytes]:
    """Asynchronous, because under ASGI Django would read a plain iterator whole."""
    try:
        while block := await asyncio.to_thread(body.read, BLOCK_SIZE):
            yield block
    finally:
        body.close()
