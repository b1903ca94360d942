import re
import tomllib
from itertools import combinations
from pathlib import Path

import pytest
from rapidfuzz.fuzz import token_sort_ratio

from oracy_inference.feedback.checking import mistakes_in
from oracy_inference.feedback.moments import preview
from oracy_inference.feedback.subjects import SUBJECTS
from oracy_inference.feedback.templates import needs_emotion, shipped_templates
from oracy_inference.schema.report import EventKind
from tests.inference.talks import talk

TEMPLATES = shipped_templates()
CASES = tomllib.loads(Path(__file__).with_name("feedback_cases.toml").read_text("utf-8"))


@pytest.mark.parametrize("template", TEMPLATES, ids=lambda template: template.id)
def test_a_template_fires_on_its_case_and_not_on_a_close_or_a_plain_one(template):
    fitting, close = CASES[template.id]
    assert mistakes_in(template) == []
    moment, *_ = preview(template, *talk(fitting))
    assert not preview(template, *talk(close))
    assert template.id == "had-a-go" or not preview(template, *talk())
    assert bool(moment.state) == needs_emotion(template)
    for wording in (moment.title, moment.simple_text, moment.text, moment.exercise):
        assert not re.search(r"[{}\[\]|]|None|“”|\b1 (words|times|seconds)", wording)
    assert max(len(each.split()) for each in re.split(r"[.!?:]", moment.simple_text)) <= 20


def test_the_library_is_large_and_covers_everything_that_is_observed():
    assert len({template.id for template in TEMPLATES}) == len(TEMPLATES) == len(CASES) >= 120
    assert sum(not needs_emotion(template) for template in TEMPLATES) >= 80
    assert sum(template.kind == "strength" for template in TEMPLATES) >= 50
    assert set(EventKind) <= {template.on for template in TEMPLATES} == set(SUBJECTS)


def test_no_template_is_a_near_copy_of_another():
    for one, other in combinations(TEMPLATES, 2):
        assert (one.on, one.when) != (other.on, other.when)
        assert one.title != other.title
        for field in ("text", "exercise"):
            likeness = token_sort_ratio(getattr(one, field), getattr(other, field))
            assert likeness < 80, (one.id, other.id)
