"""A practice take goes through the workers with rules of its own."""

import io
import wave

from oracy_backend.feelings.models import StoredCues, StoredEstimate
from oracy_backend.jobs.models import JobKind
from oracy_backend.reports.selectors import current_report
from oracy_backend.speaking.models import MAX_TAKE_SECONDS, Recording
from tests.backend import takes
from tests.workers.rounds import run_all, run_round


def silence(seconds):
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((1, 2, 8000, 0, "NONE", ""))
        file.writeframes(bytes(2 * 8000 * seconds))
    return data.getvalue()


def test_a_take_that_is_too_long_is_refused_before_analysis(school):
    practice = takes.open_practice(school)
    takes.send_take(school, practice, silence(MAX_TAKE_SECONDS + 5))
    run_round(JobKind.PREPARE)
    (take,) = takes.takes_in(school, practice)
    assert take["recording"]["refusal"] == "too_long"
    assert take["comparison"]["message"].endswith("The limit is 60 seconds.")


def test_nothing_is_inferred_from_a_take(school, torchserve):
    school.admin.http.put("school/emotion/").raise_for_status()
    practice = takes.open_practice(school)
    take_id = takes.send_take(school, practice, silence(2))["id"]
    run_round(JobKind.PREPARE)
    run_round(JobKind.PERCEIVE)
    with school.scope():
        assert Recording.objects.get(id=take_id).done == 1
        assert not StoredCues.objects.exists()
    run_all()
    with school.scope():
        assert not StoredEstimate.objects.exists()
        assert current_report(Recording.objects.get(id=take_id)).read_aloud_text == takes.TEXT
    (take,) = takes.takes_in(school, practice)
    assert take["comparison"]["message"].startswith("We could not hear you.")
