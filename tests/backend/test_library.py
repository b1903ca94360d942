import json

import pytest

from oracy_backend.library.drafts import BLANK, check, differences, fields_of
from oracy_backend.library.forms import TemplateForm
from oracy_backend.library.guidance import guidance_for
from oracy_backend.library.models import SchoolTemplate
from oracy_backend.library.serializers import TemplateFieldsSerializer
from oracy_backend.library.services import MOST_OWN_TEMPLATES
from oracy_backend.schools.models import School
from oracy_backend.speaking.models import Recording
from oracy_inference.feedback.guidance import LeftOut
from oracy_inference.feedback.moments import observed_moments
from oracy_inference.feedback.templates import needs_emotion, shipped_templates
from tests.backend.school import invalid_fields, problem, report_with
from tests.frontend.reports import moment
from tests.inference.talks import talk

TEMPLATES = "library/templates/"
OBSERVED = [each for each in shipped_templates() if not needs_emotion(each)]
SHIPPED = OBSERVED[0]
INFERRED = next(filter(needs_emotion, shipped_templates()))
OWN = {
    "on": "long_pause",
    "when": "seconds >= 3",
    "title": "A long stop",
    "simple": "You stopped for {length}.",
    "text": "You stopped for {length}[ after “{words_before}”].",
    "exercise": "Say it again.",
    "weight": 10,
}
PAUSED, _ = talk("long_pause 9-12; gap 16 3")
FLOWING, _ = talk()


def address(template_id):
    return f"{TEMPLATES}{template_id}/"


def add(school, **changes):
    return school.admin.http.post(TEMPLATES, json=OWN | changes)


def ids(member, **asked):
    listed = member.http.get(TEMPLATES, params=asked | {"page_size": 200}).json()
    return [each["id"] for each in listed["results"]]


def guidance(school, recording=None):
    recording = recording or school.finished_recording()
    with school.scope():
        return guidance_for(Recording.objects.get(id=recording["id"]))


def store(school, template_id, **changes):
    """As an earlier release may have."""
    with school.scope():
        SchoolTemplate.objects.create(school=school.row, template_id=template_id, changes=changes)


def test_admins_change_it_teachers_read_it_and_other_schools_keep_theirs(school, other_school):
    own = address(add(school).json()["id"])
    teacher, learner = school.teacher.http, school.learner.http
    assert teacher.get(own).json()["topic"] == "pauses"
    changes = [
        teacher.post(TEMPLATES, json=OWN),
        teacher.patch(own, json={"is_off": True}),
        teacher.delete(own),
        teacher.post(f"{address(SHIPPED.id)}restore/"),
    ]
    readings = [learner.get(url) for url in (TEMPLATES, own, "library/vocabulary/")]
    assert {response.status_code for response in (*changes, *readings)} == {403}
    assert other_school.admin.http.get(own).status_code == 404
    assert list(guidance(other_school).templates) == OBSERVED


def test_new_reports_use_the_schools_own_and_skip_what_is_off(school):
    own = add(school).json()["id"]
    school.admin.http.patch(address(SHIPPED.id), json={"is_off": True})
    given = guidance(school)
    assert [each.id for each in given.templates] == [*(each.id for each in OBSERVED[1:]), own]
    assert observed_moments(PAUSED, given)[0].simple_text == "You stopped for 3 seconds."
    assert (ids(school.teacher, only="off"), ids(school.teacher, only="own")) == (
        [SHIPPED.id],
        [own],
    )
    assert problem(school.admin.http.delete(address(SHIPPED.id))) == (409, "shipped_template")
    assert school.admin.http.delete(address(own)).status_code == 204
    school.admin.http.patch(address(SHIPPED.id), json={"is_off": False})
    assert list(guidance(school).templates) == OBSERVED


def test_only_what_differs_is_stored_until_it_goes_back_to_the_original(school):
    url, admin = address(SHIPPED.id), school.admin.http
    respaced = "\u00a0" + SHIPPED.text.replace(" ", " \r\n") + "\u200b"
    sent = fields_of(SHIPPED) | {"title": " Ours\u2019s  better ", "text": respaced, "is_off": True}
    assert admin.patch(url, json=sent).json()["original"] == fields_of(SHIPPED)
    with school.scope():
        assert SchoolTemplate.objects.get().changes == {"title": "Ours\u2019s better"}
    assert ids(school.admin, search="BETTER ours's", only="changed") == [SHIPPED.id]
    restored = admin.post(f"{url}restore/").json()
    assert (restored["title"], restored["original"], restored["is_off"]) == (
        SHIPPED.title,
        None,
        True,
    )


def test_a_stale_revision_changes_nothing(school):
    first, admin = add(school).json(), school.admin.http
    url, stale = address(first["id"]), {"revision": first["revision"]}
    admin.patch(url, json={"is_off": True})
    assert admin.patch(url, json=stale | {"title": "Second"}).status_code == 200
    assert problem(admin.patch(url, json=stale | {"title": "Third"})) == (409, "template_changed")
    assert problem(admin.delete(url, params=stale)) == (409, "template_changed")
    assert admin.get(url).json()["title"] == "Second"


def test_each_mistake_is_pointed_at_in_the_text_as_it_was_sent(school):
    for field, text, wrong in [
        ("when", "seconds >= 3\r\n  and  not raeding", "raeding"),
        ("when", "during(nervousness) > 50%", "nervousness"),
        ("simple", "🙂 You stopped for {lenght}.", "{lenght}"),
        ("title", "x" * 80 + "yz", "yz"),
        ("title", "\u200b", "\u200b"),
        ("kind", "praise", "praise"),
        ("on", "transition", "transition"),
    ]:
        refused = add(school, topic="pauses", **{field: text})
        assert invalid_fields(refused) == {field}
        (mistake,) = refused.json()["error"]["mistakes"]
        assert text[mistake["start"] : mistake["end"]] == wrong
    for bad in ({"text": "a\0"}, {"text": "\ud800"}, {"weight": 11}, {"when": ["a"]}):
        headers = {"Content-Type": "application/json"}
        refused = school.admin.http.post(TEMPLATES, content=json.dumps(OWN | bad), headers=headers)
        assert invalid_fields(refused) == set(bad)
    assert ids(school.admin, only="own") == []


def test_a_school_has_a_limit_of_its_own_templates(school):
    rows = (
        SchoolTemplate(school=school.row, template_id=f"own-{number}", changes=OWN)
        for number in range(MOST_OWN_TEMPLATES - 1)
    )
    with school.scope():
        SchoolTemplate.objects.bulk_create(rows)
    assert add(school).status_code == 201
    assert problem(add(school)) == (400, "too_many_templates")


def test_what_this_release_cannot_read_is_skipped_and_can_be_repaired(school):
    store(school, SHIPPED.id, when="a_fact_that_is_gone > 3")
    store(school, "own-1", **OWN, lane="a_lane_that_is_gone")
    store(school, "withdrawn", title="Only reworded")
    store(school, "own-2", **OWN, a_field_that_is_gone=1)
    assert ids(school.admin, only="broken") == [SHIPPED.id, "own-1", "withdrawn"]
    in_use = [each.id for each in guidance(school).templates]
    assert in_use == [*(each.id for each in OBSERVED[1:]), "own-2"]
    admin = school.admin.http
    assert "3 templates need repair" in admin.get("/library/").text
    assert "<mark>a_fact_that_is_gone</mark>" in admin.get(f"/{address(SHIPPED.id)}").text
    assert admin.get("/library/templates/withdrawn/").status_code == 200
    assert admin.patch(address("own-1"), json={"is_off": True}).json()["is_off"]
    admin.patch(address("own-1"), json={"lane": None})
    admin.post(f"{address(SHIPPED.id)}restore/")
    admin.delete(address("withdrawn"))
    assert ids(school.admin, only="broken") == []


def test_templates_that_need_emotion_exist_only_while_the_school_infers_it(school):
    admin = school.admin.http
    admin.put("school/emotion/")
    own = add(school, when="during(nervousness) > 50%").json()["id"]
    assert {own, INFERRED.id} <= {each.id for each in guidance(school).templates}
    assert "to_state" in admin.get("library/vocabulary/").json()["facts"]
    admin.delete("school/emotion/")
    assert list(guidance(school).templates) == OBSERVED
    assert {admin.get(address(each)).status_code for each in (own, INFERRED.id)} == {404}
    assert "nervousness" not in admin.get("library/vocabulary/").text


def test_a_preview_tries_a_draft_on_the_recordings_that_the_viewer_may_see(school):
    paused, flowing = (school.finished_recording(report=each)["id"] for each in (PAUSED, FLOWING))

    def preview(member, **changes):
        return member.http.post("library/preview/", json=OWN | changes)

    trials = preview(school.teacher).json()["trials"]
    assert [(each["recording"], len(each["moments"])) for each in trials] == [
        (flowing, 0),
        (paused, 1),
    ]
    assert len(preview(school.teacher, recording=paused).json()["trials"]) == 1
    assert preview(school.teacher, when="seconds >").json()["mistakes"][0]["field"] == "when"
    assert preview(school.other_teacher).json() == {"mistakes": [], "trials": []}
    assert preview(school.other_teacher, recording=paused).status_code == 404
    assert preview(school.learner).status_code == 403
    assert ids(school.admin, only="own") == []


def told(school, task, *titles, kinds=()):
    school.task = task
    feedback = [moment(start, "next_step", title) for start, title in enumerate(titles)]
    return school.finished_recording(report=report_with(*kinds, feedback=feedback))


def last_titles(school, recording):
    last = guidance(school, recording).last
    return last and [each.title for each in last.feedback]


def test_last_time_is_the_latest_earlier_report_on_the_task_or_else_on_its_kind(school):
    first, second = school.task, school.set_task()
    reading = school.set_task(kind="read_aloud", read_aloud_text="A text.")
    history = [
        (told(school, first, "A"), None),
        (told(school, reading, "B"), None),
        (told(school, second, "C"), ["A"]),
        (told(school, first, "Unheard", kinds=["no_speech"]), ["A"]),
        (told(school, first, "D"), ["A"]),
        (told(school, first, "E"), ["D"]),
    ]
    for recording, expected in history:
        assert last_titles(school, recording) == expected
    assert last_titles(school, school.classmate.http.hand_in(first)) is None


def test_a_disputed_moment_is_counted_and_was_not_told(school):
    earlier = told(school, school.task, "Wrong", "Right")
    disputes = f"recordings/{earlier['id']}/disputes/"
    school.learner.http.post(disputes, json={"moment": "sample-0"}).raise_for_status()
    assert last_titles(school, told(school, school.task)) == ["Right"]
    store(school, "sample", **OWN)
    assert ids(school.teacher, only="disputed") == ["sample"]
    assert school.teacher.http.get(address("sample")).json()["disputes"] == 1


@pytest.mark.parametrize(("left_out", "is_told"), [("gaze", True), ("fluency", False)])
def test_accommodations_reach_the_feedback(school, left_out, is_told):
    url = f"people/{school.learner.id}/accommodations/"
    school.teacher.http.put(url, json={"left_out": [left_out]})
    given = guidance(school)
    assert given.left_out == {LeftOut(left_out)}
    assert any(each.topic == "pauses" for each in observed_moments(PAUSED, given)) == is_told


def test_the_list_shows_a_wording_as_text_with_named_gaps(school):
    add(school, simple="<b>Stop</b> [after {words_before}|here].")
    listed = school.teacher.http.get("/library/?only=own").text
    assert "&lt;b&gt;Stop&lt;/b&gt; after <var>words before</var>." in listed


def test_every_shipped_template_passes_through_the_editor_unchanged():
    assert set(TemplateForm.base_fields) == set(TemplateFieldsSerializer().fields) == set(BLANK)
    school = School(country="JP", emotion_chosen=True)
    for template in shipped_templates():
        fields = fields_of(template)
        form = TemplateForm(school, {name: value or "" for name, value in fields.items()})
        assert (form.errors, differences(form.typed, fields)) == ({}, {}), template.id
        assert check(template.id, form.typed, school).template == template
