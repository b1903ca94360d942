import subprocess
import sys
from datetime import date

import pypdfium2
import pytest
from django.utils import translation

from oracy_frontend.progress.letters import Subject, period_letter, report_letter
from oracy_frontend.progress.pdf import render_pdf
from oracy_frontend.progress.records import Comparison, Period, progress_over
from oracy_inference.schema.report import Sentence, Speaker, Topic
from tests.frontend.terms import entries_of, pages_of, point, scored

SUBJECT = Subject("Sample Learner", "Sample School")
TERM = Period(date(2026, 9, 1), date(2026, 12, 18))
FEEDBACK = [
    point(Topic.VOICE, "strength"),
    point(Topic.PAUSES, sentence=Sentence(0, 1, "We went home.")),
    *(point(topic) for topic in (Topic.PACE, Topic.GAZE)),
    point(Topic.POSTURE, leads=False),
]


@pytest.fixture(autouse=True)
def _british(_django):
    with translation.override("en-gb"):
        yield


def one_report(*reports, subject=SUBJECT, title="Talk", flag=""):
    *earlier, entry = entries_of(*reports, title=title)
    return render_pdf(report_letter(subject, Comparison(entry, earlier, True), flag))


def test_one_report_is_one_page_with_its_scores_feedback_and_help():
    (text,) = pages_of(one_report(scored(5.2), scored(6.4, *FEEDBACK)))
    for words in (
        *("Sample Learner", "Sample School", "Class A", "Talk · 8 Sep 2026", "the teacher decides"),
        *("5.2 6.4", "Probably 5.8 to 7.0", "Higher", "Sample strength on voice"),
        *("The simple words on pauses.", "An exercise on gaze.", "Sit just behind the camera"),
    ):
        assert words in text
    assert "An exercise on pauses. “We went home.”" in text
    assert "posture" not in text
    assert "A machine made" not in text


def test_a_report_with_no_scores_says_why_and_a_flagged_one_warns():
    unscored = scored(5)
    unscored.speakers = [Speaker(not_measured={Topic.SCORES: "It was too noisy."})]
    (text,) = pages_of(one_report(unscored, flag="Too noisy to score"))
    assert "It was too noisy." in text
    assert "Overall" not in text
    (text,) = pages_of(one_report(scored(5), flag="Only part of the text"))
    assert "Please note: Only part of the text." in text


@pytest.mark.parametrize("count", [1, 2, 200])
def test_a_period_takes_two_pages_at_most(count):
    reports = [scored(8 - at / 40, *FEEDBACK, reading=bool(at % 2)) for at in range(count)]
    found = progress_over(TERM, entries_of(*reports), left_out=2)
    pages = pages_of(render_pdf(period_letter(SUBJECT, found)))
    text = " ".join(pages)
    assert len(pages) <= 2
    assert "From 1 Sep 2026 to 18 Dec 2026" in text
    assert "2 recordings are not counted" in text
    assert (f"In {count} of {count} recordings" if count > 1 else "In the last recording") in text
    assert ("Scores go up and down" in text) == (count == 200)


@pytest.mark.parametrize(
    "name",
    [
        "王小明",
        "Łucja Nguyễn Şahin",
        "Юлія Иванова",
        "Ελένη",
        "김민준",
        '#panic() *a* $b$ "c" <d> @e \\',
    ],
)
def test_a_name_comes_out_as_it_was_typed(name):
    (text,) = pages_of(one_report(scored(5), subject=Subject(name, name), title=name))
    assert text.count(name) >= 3


def test_the_longest_names_stay_on_the_paper():
    subject = Subject(f"{'W' * 100} {'Ж' * 100}", "学" * 200)
    pdf = one_report(scored(5, *FEEDBACK), subject=subject, title="M" * 200)
    assert len(pages_of(pdf)) <= 2
    with pypdfium2.PdfDocument(pdf) as document:
        page = document[0]
        assert max(one.get_bounds()[2] for one in page.get_objects()) < page.get_width() - 30


def test_a_translated_letter_says_that_a_machine_made_it():
    with translation.override("zh-hans"):
        warning = translation.gettext("A machine made this translation. No person has checked it.")
        (text,) = pages_of(one_report(scored(5, *FEEDBACK)))
    assert "".join(warning.split()) in "".join(text.split())
    assert "2026年9月1日" in "".join(text.split())


def test_typst_is_not_loaded_until_a_pdf_is_made():
    code = "import sys, oracy_frontend.progress.pdf; sys.exit('typst' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
