"""The policy, learners' answers and teachers' corrections, with made-up estimates."""

import json

import msgspec
import pytest
from django.core.exceptions import ValidationError
from django.db import connection
from django.test.utils import CaptureQueriesContext

from oracy_backend.feelings.agreement import agreements
from oracy_backend.feelings.estimates import keep_estimate
from oracy_backend.feelings.models import StoredCorrection, StoredEstimate
from oracy_backend.feelings.policy import turn_emotion_off
from oracy_backend.feelings.services import say_how_it_felt
from oracy_backend.reports.models import ReportVersion
from oracy_backend.schools.models import School
from oracy_backend.schools.places import EU_AND_EEA, country_choices
from oracy_backend.schools.services import add_person, update_school
from oracy_backend.speaking.models import Recording
from oracy_backend.speaking.services import hand_in
from oracy_inference.feedback.estimate import with_estimate
from oracy_inference.schema.estimate import Estimate
from oracy_inference.schema.report import Report, State
from tests.backend.racing import race
from tests.backend.school import BASELINE, REPORT, invalid_fields, problem
from tests.frontend.reports import ESTIMATE


def speaker_of(school, recording):
    return school.learner.http.get(recording["report_url"]).json()["speakers"][0]


def correct(school, recording, time, state):
    body = {"time": time, "state": state}
    return school.teacher.http.put(f"recordings/{recording['id']}/correction/", json=body)


def test_it_is_off_at_first_and_impossible_in_the_eu_and_the_eea(school):
    http = school.admin.http
    assert not http.get("me/").json()["school"]["infers_emotion"]
    assert dict(country_choices()).keys() >= EU_AND_EEA
    for country in ("DE", "IE", "NO", "IS", "LI", "AX", "RE", "MF", "YT"):
        School.objects.filter(id=school.row.id).update(country=country)
        assert problem(http.put("school/emotion/")) == (409, "emotion_banned")
    for country in ("GB", "CH"):
        School.objects.filter(id=school.row.id).update(country=country)
        assert http.put("school/emotion/").json()["infers_emotion"]


def test_an_estimate_is_merged_in_only_when_the_report_is_read(school):
    recording = school.estimated_recording()
    served = school.learner.http.get(recording["report_url"]).content
    assert msgspec.json.decode(served, type=Report) == with_estimate(REPORT, ESTIMATE)
    with school.scope():
        assert "nervousness" not in ReportVersion.objects.get().document


def test_turning_it_off_deletes_what_was_inferred_and_keeps_learners_answers(school, other_school):
    recording, elsewhere = school.estimated_recording(), other_school.estimated_recording()
    feeling = f"recordings/{recording['id']}/feeling/"
    school.learner.http.put(feeling, json={"state": "focus"})
    correct(school, recording, 1, "focus")
    assert school.admin.http.delete("school/emotion/").status_code == 204
    school.admin.http.put("school/emotion/")

    speaker = speaker_of(school, recording)
    assert (speaker["states"], speaker["transitions"], speaker["pulse_bpm"]) == ([], [], None)
    assert speaker["corrections"] == []
    assert school.teacher.http.get(feeling).json()["state"] == "focus"
    with school.scope():
        assert not StoredEstimate.objects.exists()
        assert not StoredCorrection.objects.exists()
    assert speaker_of(other_school, elsewhere)["states"]


def test_a_move_into_the_eu_waits_until_it_is_turned_off(school):
    recording, admin = school.estimated_recording(), school.admin.person
    with school.scope():
        update_school(admin, country="KE")
        with pytest.raises(ValidationError, match="Turn them off"):
            update_school(admin, country="GP")
        assert School.objects.get(id=school.row.id).country == "KE"
    assert speaker_of(school, recording)["states"]
    with school.scope():
        turn_emotion_off(admin)
        assert not update_school(admin, country="GP").may_infer_emotion


def test_nothing_is_stored_by_whoever_loses_a_race_with_the_admin(school):
    recording = school.estimated_recording()

    def off():
        turn_emotion_off(school.admin.person)

    def store():
        with school.scope():
            keep_estimate(Recording.objects.get(), ESTIMATE, BASELINE)
        connection.close()

    assert school.teacher.http
    late = race(school, off, lambda: correct(school, recording, 1, "focus"))
    assert problem(late) == (409, "no_estimate")
    school.admin.http.put("school/emotion/")
    race(school, off, store)
    assert speaker_of(school, recording)["states"] == []

    def move():
        update_school(school.admin.person, country="FR")

    late = race(school, move, lambda: school.admin.http.put("school/emotion/"))
    assert problem(late) == (409, "emotion_banned")


def test_a_learner_answers_skips_and_changes_their_mind_with_emotion_off(school):
    http = school.learner.http
    address = f"recordings/{http.hand_in(school.task)['id']}/feeling/"
    assert http.get(address).json() == {"state": None, "answered_at": None}
    for state in (None, "nervousness", "fatigue", None):
        assert http.put(address, json={"state": state}).status_code == 200
        seen = school.teacher.http.get(address).json()
        assert (seen["state"], bool(seen["answered_at"])) == (state, True)
    for body in ({}, {"state": "angry"}, {"state": ["focus"]}):
        assert invalid_fields(http.put(address, json=body)) == {"state"}


def test_a_correction_takes_the_place_of_its_stretch_until_it_is_undone(school):
    recording = school.estimated_recording()
    before, address = speaker_of(school, recording), f"recordings/{recording['id']}/correction/"
    for state in ("focus", None):
        word = {"start": 0, "end": 8, "state": state}
        assert correct(school, recording, 7.9, state).json() == word
        speaker = speaker_of(school, recording)
        assert speaker["corrections"] == [word]
        assert "nervousness" not in json.dumps(speaker)
        assert (speaker["states"], speaker["transitions"]) == (
            before["states"][1:],
            before["transitions"][1:],
        )
    assert problem(correct(school, recording, 22, "focus")) == (409, "no_estimate")
    for time in (-1, 1e9, "nan", None):
        assert invalid_fields(correct(school, recording, time, "focus")) == {"time"}
    assert school.teacher.http.delete(address, params={"time": 0}).status_code == 204
    assert speaker_of(school, recording) == before


def add_answers(school, pairs):
    """Of one new learner, each before its estimate."""
    with school.scope():
        learner = add_person(
            school.admin.person, role="learner", given_name="Sample", classes=[school.school_class]
        ).person
        for said, estimated in pairs:
            recording = hand_in(learner, school.task, file_name="answer.mp4", size=1).recording
            say_how_it_felt(learner, recording, said)
            states = [State(0, 1, estimated, 0.5)] if estimated else []
            keep_estimate(recording, Estimate(states), BASELINE)


def test_agreement_is_counted_beside_chance_and_a_handful_gets_no_share(school):
    def count_queries():
        with school.scope(), CaptureQueriesContext(connection) as queries:
            agreements(school.admin.person)
        return len(queries)

    recording = school.estimated_recording()
    school.learner.http.put(f"recordings/{recording['id']}/feeling/", json={"state": "confidence"})
    correct(school, recording, 1, None)
    correct(school, recording, 9, "confidence")
    add_answers(school, [("focus", "neutral"), ("focus", None), (None, "focus")])
    few, queries = school.teacher.http.get("agreement/").json(), count_queries()
    assert few["answers"] == {
        "compared": 2,
        "learners": 2,
        "agreed": 1,
        "agreed_by_chance": 0.5,
        "share": None,
        "chance_share": None,
        "table": [
            {"said": "confidence", "estimated": "confidence", "count": 1},
            {"said": "focus", "estimated": None, "count": 1},
            {"said": "focus", "estimated": "neutral", "count": 1},
        ],
    }
    assert few["answers_after_report"] == 1
    assert (few["corrections"]["agreed"], few["corrections"]["compared"]) == (1, 1)
    assert school.other_teacher.http.get("agreement/").json()["answers"]["table"] == []

    # A model that nearly always says "neutral" agrees often, and hardly more than chance.
    add_answers(school, [("neutral", "neutral")] * 26 + [("focus", "neutral")] * 2)
    assert school.admin.http.get("agreement/").json()["answers"]["share"] is None
    for _ in range(2):
        add_answers(school, [("neutral", "neutral")])
    many = school.admin.http.get("agreement/").json()["answers"]
    assert many["share"] == 29 / 32
    assert many["chance_share"] == pytest.approx((28 * 31 + 1) / 32**2)
    assert count_queries() == queries
