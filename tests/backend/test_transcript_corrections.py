from itertools import pairwise

import pytest

from oracy_backend.jobs.models import Job, JobKind
from oracy_backend.replies.corrections import accept_correction
from oracy_backend.replies.models import Reply
from oracy_backend.replies.selectors import accepted_edits
from oracy_backend.replies.typed import typed_words
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.report import Span
from tests.backend.racing import race
from tests.backend.school import invalid_fields, problem
from tests.frontend.reports import spoken_report

HEARD, SAID = "I like to walk by the river.", "I like to work by the river."


class Transcript:
    """A recording's lines, as the API offers them."""

    def __init__(self, school, recording):
        self.school, self.path = school, f"recordings/{recording['id']}/"

    def get(self, part):
        return self.school.learner.http.get(f"{self.path}{part}/").json()

    def lines(self):
        return self.get("lines")["results"]

    def correct(self, member, text, number=0, **span):
        line = self.lines()[number] | span | {"text": text}
        return member.http.post(f"{self.path}lines/", json=line)

    def decide(self, verb, reply, member=None):
        http = (member or self.school.teacher).http
        return http.post(f"replies/{reply['id']}/{verb}/", json={"text": reply["text"]})


@pytest.fixture
def transcript(school):
    return Transcript(school, school.finished_recording(report=spoken_report(turns=[Span(0, 31)])))


def accepted(school):
    with school.scope():
        return [edit.text for edit in accepted_edits(Recording.objects.get())]


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        (" I don\u2019t\r\n\tknow\x00 ", "I don't know"),
        ("Yes\uff0cI \uff41m。", "Yes, I am."),
        ("well , it is - 3,500 \U0001f600 at 5 p.m.", "well, it is 3,500 at 5 p.m."),
        ("ri\u200bver.Then", "river. Then"),
        ("...", ""),
    ],
)
def test_typed_words_are_made_plain(typed, words):
    assert typed_words(typed) == words


def test_lines_cover_all_the_speech_and_no_pause_between_them(transcript):
    lines = transcript.lines()
    assert (lines[0]["start"], lines[0]["text"], lines[-1]["end"]) == (0, HEARD, 31)
    gaps = [(one["end"], other["start"]) for one, other in pairwise(lines)]
    assert [(end, start) for end, start in gaps if end != start] == [(7, 10)]


def test_a_learners_correction_waits_and_changes_nothing(school, transcript):
    before = transcript.get("report")
    first = transcript.correct(school.learner, "I like to talk by the river.").json()
    changed = transcript.correct(school.learner, SAID).json()
    assert changed == first | {"text": SAID, "heard": HEARD, "status": "waiting"}
    assert transcript.lines()[0]["waiting"] == changed
    assert transcript.get("report") == before
    assert not Job.objects.filter(kind=JobKind.REPORT).exists()
    assert transcript.decide("accept", changed, school.learner).status_code == 403
    assert transcript.decide("accept", changed, school.other_teacher).status_code == 404
    assert problem(transcript.decide("decline", first)) == (409, "correction_changed")
    school.learner.http.delete(f"replies/{changed['id']}/").raise_for_status()
    assert transcript.decide("accept", changed).status_code == 404
    assert accepted(school) == []


def test_a_correction_must_fit_its_line(school, transcript):
    for text in (f" {HEARD}\n", "so " * 30, "s" * 200, "s" * 2001):
        assert invalid_fields(transcript.correct(school.learner, text)) == {"text"}
    for span in ({"start": 7, "end": 9}, {"start": 3, "end": 1}, {"end": 7000}):
        assert problem(transcript.correct(school.learner, SAID, **span))[1] == "no_such_line"
    transcript.correct(school.learner, SAID)
    assert problem(transcript.correct(school.learner, SAID, end=5))[1] == "overlapping_correction"


def test_an_accept_applies_to_the_text_that_the_teacher_saw(school, transcript):
    seen = transcript.correct(school.learner, SAID).json()
    transcript.correct(school.learner, "I adore strolling beside the river.")
    assert transcript.decide("accept", seen).json()["text"] == SAID
    assert accepted(school) == [SAID]
    line = transcript.lines()[0]
    assert line["text"] == line["waiting"]["heard"] == SAID
    assert transcript.decide("decline", line["waiting"]).json()["status"] == "declined"
    assert accepted(school) == [SAID]


def test_a_teachers_own_correction_counts_at_once_and_settles_the_learners(school, transcript):
    waiting = transcript.correct(school.learner, "I love to walk by the river.").json()
    assert transcript.correct(school.teacher, SAID).json()["status"] == "accepted"
    assert accepted(school) == [SAID]
    assert transcript.get("rescoring")["state"] == "working"
    assert problem(transcript.decide("accept", waiting)) == (409, "already_settled")


def test_two_teachers_cannot_both_decide(school, transcript):
    waiting = transcript.correct(school.learner, SAID).json()
    late = race(
        school,
        lambda: accept_correction(school.admin.person, Reply.objects.get(), SAID),
        lambda: transcript.decide("decline", waiting),
    )
    assert problem(late) == (409, "already_settled")
