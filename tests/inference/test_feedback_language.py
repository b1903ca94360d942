import random

import pytest
from msgspec.structs import replace

from oracy_inference.feedback import checking
from oracy_inference.feedback.checking import mistakes_in
from oracy_inference.feedback.language import tokens, triggers, wordings
from oracy_inference.feedback.moments import preview
from oracy_inference.feedback.subjects import SUBJECTS
from oracy_inference.feedback.talk import SPOILS
from oracy_inference.feedback.templates import FeedbackTemplate
from oracy_inference.feedback.vocabulary import FACTS, FUNCTIONS, Sort, facts_for
from oracy_inference.schema.report import EventKind
from tests.inference.talks import talk

DRAFT = FeedbackTemplate(
    id="draft",
    kind="next_step",
    topic="pauses",
    on="long_pause",
    title="Title",
    simple="Simple",
    text="Text",
    exercise="Exercise",
)
PAUSE = "long_pause 11-14; looking_down 11-13; say It's a lake. " + "We swim. " * 18


def fires(when, notation=PAUSE):
    draft = replace(DRAFT, when=when)
    assert mistakes_in(draft) == []
    return bool(preview(draft, *talk(notation)))


@pytest.mark.parametrize(
    ("when", "expected"),
    [
        ("", True),
        ("seconds >= 3 and during(looking_down) > 60%", True),
        ("seconds > 3 or during(looking_down) > 70%", False),
        ("reading and seconds > 9 or seconds = 3", True),
        ("reading and (seconds > 9 or seconds = 3)", False),
        ("not not reading", False),
        ("3 <= seconds", True),
        ("SECONDS ≥ 3 AND\n\u00a0Not Reading", True),
        ("\ufeffseconds == 3.0 and during( looking_down ) => 60 %", True),
        ("said\uff08“It\u2019s a LAKE”\uff09 \uff1d \uff11", True),
        ("said('it's a lake') = 1", True),
        ('said("lake we")', False),
    ],
)
def test_a_trigger_as_people_type_it(when, expected):
    assert fires(when) is expected


def test_what_was_not_measured_is_neither_true_nor_false():
    assert not fires("camera_share > 50%")
    assert not fires("not camera_share > 50%")
    assert fires("camera_share > 50% or seconds = 3")
    report, _ = talk("long_pause 11-14")
    draft = replace(DRAFT, when="not count(gesture)")
    assert preview(draft, report)
    report.speakers[0].not_measured["gestures"] = "No hands were seen."
    assert not preview(draft, report)


@pytest.mark.parametrize(
    ("field", "typed", "wrong", "message"),
    [
        ("when", "secnods > 3", "secnods", checking.MISSPELT),
        ("when", "during(smiel)", "smiel", checking.MISSPELT),
        ("when", "__import__('os')", "__import__", checking.UNKNOWN),
        ("when", "seconds.real > 1", ".", tokens.FAULTS["stray"]),
        ("when", "reading && seconds > 1", "&", tokens.FAULTS["stray"]),
        ("when", "seconds > 1,5", "1,5", tokens.FAULTS["comma_number"]),
        ("when", 'says("so) > 1', '"so) > 1', tokens.FAULTS["open_text"]),
        ("when", "seconds >", ">", triggers.ENDS_EARLY),
        ("when", "reading and and", "and", triggers.WANTS_VALUE),
        ("when", "seconds > 3 reading", "reading", triggers.WANTS_JOINER),
        ("when", "(reading or is_first", "(", triggers.NEVER_CLOSED),
        ("when", "reading)", ")", triggers.NEVER_OPENED),
        ("when", "2 < seconds <= 5", "<=", triggers.CHAINED),
        ("when", "(" * 500, "(", triggers.TOO_DEEP),
        ("when", "x" * 601, "x", checking.TOO_LONG),
        ("when", "smile", "smile", checking.BARE_SUBJECT),
        ("when", "during > 1", "during", checking.BARE_FUNCTION),
        ("when", "seconds", "seconds", checking.NOT_A_CONDITION),
        ("when", "during(smile) > 50", "50", checking.NOT_A_SHARE),
        ("when", "during(smile, nod)", "during(smile, nod)", checking.WRONG_ARGUMENTS),
        ("when", 'says("?")', '"?"', checking.WRONG_ARGUMENTS),
        ("when", "says(because)", "because", checking.WANTS_QUOTES),
        ("when", "word > 3", "word > 3", checking.UNLIKE),
        ("when", "reading = true", "reading = true", checking.COMPARED_FLAG),
        ("when", "hands = 2", "hands", checking.NOT_HERE),
        ("when", "1 = 1", "1 = 1", checking.NO_FACT),
        ("text", "For {lenght}.", "{lenght}", checking.MISSPELT),
        ("text", "For {length.__class__}", "{length.__class__}", checking.UNKNOWN),
        ("text", "For {length.", "{", wordings.STRAY_BRACE),
        ("simple", "Here [after {word}", "[", wordings.NEVER_CLOSED),
        ("title", "{reading}", "{reading}", checking.UNSAYABLE),
        ("exercise", " ", " ", checking.EMPTY),
        ("on", "long_paws", "long_paws", checking.MISSPELT),
    ],
)
def test_a_mistake_is_pointed_at(field, typed, wrong, message):
    (mistake,) = mistakes_in(replace(DRAFT, **{field: typed}))
    assert (mistake.field, mistake.message) == (field, message)
    assert typed[mistake.start : mistake.end] == wrong
    assert mistake.message % mistake.values


def test_a_wording_takes_the_first_choice_whose_facts_are_known():
    draft = replace(DRAFT, text="For {Length} [at {word}|after “{words_before}”|here] [{word}].")
    (moment,) = preview(draft, *talk("long_pause 11-14"))
    assert moment.text == "For 3 seconds after “The water is cold”."
    assert not preview(replace(DRAFT, text="At {word}"), *talk("long_pause 11-14"))


def test_a_learners_words_stay_text():
    draft = replace(DRAFT, text="{words_before}")
    (moment,) = preview(draft, *talk("long_pause 3-6; say a {length} [b|c] %s d"))
    assert moment.text == "a {length} [b|c] %s"


def test_every_fact_and_function_works_on_every_subject():
    notation = "; ".join(f"{kind} 9-12" for kind in EventKind if kind not in SPOILS)
    whole, guidance = talk(f"{notation}; confidence 3-9; transition 9 neutral focus; last rushing")
    speaker = whole.speakers[0]
    wordless = replace(whole, speakers=[replace(speaker, words=[], turns=[])])
    fired = set()
    for on in SUBJECTS:
        facts = facts_for(on)
        text = "Facts" + "".join(f"[{{{n}}}]" for n, f in facts.items() if f.sort != Sort.FLAG)
        asked = [name for name, fact in facts.items() if fact.sort == Sort.FLAG]
        asked += [function.example for function in FUNCTIONS.values()]
        when = " or ".join(f"({each} and seconds < 0)" for each in asked) + " or seconds > 0"
        for report in (whole, wordless):
            if preview(replace(DRAFT, on=on, when=when, text=text), report, guidance):
                fired.add(on)
    assert len(fired) > 50


def test_any_text_is_either_refused_or_runs():
    pieces = [*FACTS, *FUNCTIONS, *SUBJECTS]
    signs = ["(", ")", "(", ")", ",", '"so"', '"', "3", "50%", ">", "=", "and", "or", "not", "\0"]
    chance, report, accepted = random.Random(5), talk(PAUSE), 0
    for _ in range(5000):
        parts = [chance.choice(chance.choice([pieces, signs])) for _ in range(chance.randint(1, 5))]
        draft = replace(DRAFT, when=" ".join(parts))
        if mistakes := mistakes_in(draft):
            assert 0 <= mistakes[0].start < mistakes[0].end <= len(draft.when)
        else:
            preview(draft, *report)
            accepted += 1
    assert accepted > 10
