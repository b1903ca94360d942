from oracy_backend.assignments.accommodations import NAMES_AND_EXAMPLES, accommodate
from oracy_inference.feedback.guidance import LeftOut
from tests.backend.school import invalid_fields


def address(member):
    return f"people/{member.id}/accommodations/"


def test_everything_that_can_be_left_out_is_offered():
    assert list(NAMES_AND_EXAMPLES) == list(LeftOut)


def test_staff_set_them_and_only_the_learner_also_reads_them(school, other_school):
    url = address(school.learner)
    assert school.teacher.http.get(url).json() == {"left_out": []}
    sent = school.teacher.http.put(url, json={"left_out": ["gaze", "fluency", "gaze"]})
    assert sent.json() == school.learner.http.get(url).json() == {"left_out": ["fluency", "gaze"]}
    assert school.learner.http.put(url, json={"left_out": []}).status_code == 403
    for outsider in (school.classmate, school.other_teacher, other_school.admin):
        assert outsider.http.get(url).status_code == 404
        assert outsider.http.put(url, json={"left_out": []}).status_code == 404
    assert school.admin.http.get(address(school.teacher)).status_code == 404
    assert invalid_fields(school.admin.http.put(url, json={"left_out": ["all"]})) == {"left_out"}
    assert school.admin.http.put(url, json={"left_out": []}).json() == {"left_out": []}


def test_a_stale_page_changes_only_the_boxes_that_were_changed_on_it(school):
    school.admin.http.put(address(school.learner), json={"left_out": ["fluency", "gaze"]})
    with school.scope():
        teacher, learner = school.teacher.person, school.learner.person
        stored = accommodate(teacher, learner, ["voice", "face"], shown=["gaze", "face"])
    assert stored.left_out == ["fluency", "voice"]
