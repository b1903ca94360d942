"""Reports with a sentence to practise, and takes of it with no analysis."""

from msgspec.structs import replace

from oracy_backend import storage
from oracy_backend.jobs.models import Job
from oracy_backend.speaking import analysis
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.report import (
    Event,
    EventKind,
    Measure,
    Moment,
    Sentence,
    Span,
    Speaker,
    Topic,
    Word,
)
from tests.backend.school import REPORT, SOUND_ONLY

TEXT = "In the morning we swim in the lake."


def said(text=TEXT, *, start=1.0, word_seconds=0.4, pause=0.0, read=1.0, **findings):
    """Someone who says `text` evenly, but for a `pause` after its third word."""
    words, time = [], start
    for place, word in enumerate(text.split()):
        time += pause if place == 3 else 0
        words.append(Word(time, time := time + word_seconds, word, 0.9))
    pauses = [Span(words[2].end, words[3].start)] if pause else []
    speaker = Speaker(
        turns=[Span(start, time)],
        words=words,
        pauses=pauses,
        events=[Event(one.start, one.end, EventKind.LONG_PAUSE) for one in pauses],
        measures={Measure.TEXT_READ_SHARE: read},
    )
    return replace(speaker, **findings)


def whole(speaker):
    return Sentence(speaker.words[0].start, speaker.words[-1].end, TEXT)


def moment_in(speaker, **fields):
    moment = Moment(
        2.2,
        5.2,
        template="long-pause",
        kind="next_step",
        topic=Topic.PAUSES,
        title="A long pause",
        text="You stopped for three seconds.",
        simple_text="You stopped here.",
        exercise="Say the sentence in one breath.",
        leads=True,
        sentence=whole(speaker),
    )
    return replace(moment, **fields)


def report_of(speaker, *moments):
    return replace(REPORT, duration=9.0, speakers=[replace(speaker, feedback=list(moments))])


HALTING = said(pause=3.0)
MOMENT = moment_in(HALTING)


def open_practice(school, recording=None, moment=MOMENT):
    recording = recording or school.finished_recording(report=report_of(HALTING, moment))
    Job.objects.filter(recording=recording["id"]).delete()  # it has its report already
    address = f"recordings/{recording['id']}/practice/"
    return school.learner.http.put(address, json={"moment": moment.key}).raise_for_status().json()


def declare_take(school, practice, size=5):
    body = {"file_name": "take.webm", "size": size}
    return school.learner.http.post(f"practice/{practice['id']}/takes/", json=body)


def send_take(school, practice, data=b"sound"):
    http = school.learner.http
    upload_id = declare_take(school, practice, len(data)).raise_for_status().json()["id"]
    http.put_chunk(upload_id, 0, data).raise_for_status()
    return http.finish(upload_id, data).raise_for_status().json()


def finished_take(school, practice, speaker=None):
    take_id = send_take(school, practice)["id"]
    key = f"schools/{school.row.id}/recordings/{take_id}/playback.mp4"
    storage.put_bytes(key, b"sound")
    with school.scope():
        take = Recording.objects.get(id=take_id)
        analysis.accept(take, SOUND_ONLY)
        analysis.finish_report(take, report_of(speaker or said()))
        analysis.finish_playback(take, key, "audio/mp4", 5)
    return take_id


def takes_in(school, practice):
    answer = school.learner.http.get(f"practice/{practice['id']}/takes/")
    return answer.raise_for_status().json()["results"]


def practice_and_take(school):
    """Their ids."""
    practice = open_practice(school)
    return practice["id"], finished_take(school, practice)
