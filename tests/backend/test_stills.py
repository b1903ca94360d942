"""The address of a moment's still."""

from msgspec.structs import replace

from tests.frontend.reports import ESTIMATE, evidence_report, guessed_moment


def address(recording, moment):
    return f"/recordings/{recording['id']}/moments/{moment.key}/still.jpg"


def test_a_still_goes_to_those_who_may_see_the_recording(school, other_school):
    report = evidence_report()
    recording = school.finished_recording(report=report)
    pictured, unpictured, *_ = report.speakers[0].feedback
    path = address(recording, pictured)
    for member in (school.learner, school.teacher, school.admin):
        response = member.http.get(path)
        assert response.content == pictured.still.jpeg
        assert response.headers["content-type"] == "image/jpeg"
    for member in (school.classmate, school.other_teacher, other_school.admin):
        assert member.http.get(path).status_code == 404
    for missing in (unpictured, replace(pictured, template="other")):
        assert school.learner.http.get(address(recording, missing)).status_code == 404
    page = school.learner.http.get(f"/recordings/{recording['id']}/").text
    assert (path in page, "data:image" in page) == (True, False)


def test_a_recording_with_no_report_has_no_stills(school):
    waiting = school.learner.http.hand_in(school.task)
    assert school.learner.http.get(address(waiting, guessed_moment())).status_code == 404


def test_an_inferred_still_is_not_cached_and_goes_when_emotion_is_turned_off(school):
    guess = guessed_moment()
    recording = school.estimated_recording(replace(ESTIMATE, feedback=[guess]), evidence_report())
    response = school.learner.http.get(address(recording, guess))
    assert response.content == guess.still.jpeg
    assert "no-store" in response.headers["cache-control"]
    school.admin.http.delete("school/emotion/").raise_for_status()
    assert school.learner.http.get(address(recording, guess)).status_code == 404
