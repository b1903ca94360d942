import pytest

from oracy_inference.schema.report import Measure, Span, Word
from oracy_inference.scoring.language.subject import subject_of
from oracy_inference.scoring.language.targets import target_words
from oracy_inference.scoring.language.tokens import tokens_of
from oracy_inference.scoring.language.topic import is_on_topic
from oracy_inference.scoring.language.variety import variety_measures
from oracy_inference.scoring.phones import spoken_words

FOOTBALL = """I play football every Tuesday and Thursday. I am the goalkeeper. Last week my team won
three one and the coach was very happy with us."""
PLANET = "Week 4\r\nWhat can we do to protect the environment? Speak for one minute!"


def uses(target, said, probability=0.9):
    words = [Word(at, at + 1, text, probability) for at, text in enumerate(said.split())]
    (found,) = target_words(tokens_of(words), [target])
    assert found.text == target
    return found.uses


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("Go", "We went home."),
        ("child", "Two CHILDREN"),
        ("big", "the biggest one"),
        ("good", "it is better"),
        ("apples", "one apple"),
        ("selfie", "we took selfies"),
        ("dog", "my dog's bed"),
        ("favourite", "my favorite"),
        ("organize", "she organised it"),
        ("theatre", "two theaters"),
        ("mum", "my mom"),
        ("leave", "then we left"),
        ("leaf", "the leaves fall"),
        ("draw", "I like drawing"),
        ("to borrow sth", "I borrowed it"),
        ("an apple", "the apples"),
        ("look forward to", "I'm looking forward to it"),
        ("pick up", "he picked it up"),
        ("brush your teeth", "I brushed my teeth"),
        ("take sb home", "she took my brother home"),
        ("ice cream", "two ice-creams"),
        ("e-mail", "an email"),
        ("T-shirt", "my t-shirts"),
        ("don\u2019t mind", "I do not mind"),
        ("be good at", "I'm good at it"),
        ("café", "a cafe"),
        ("21", "I am twenty-one"),
        ("3rd", "the third day"),
        ("1990", "in nineteen ninety"),
        ("100", "a hundred people"),
    ],
)
def test_a_target_is_found_in_any_of_its_forms(target, said):
    assert len(uses(target, said)) == 1


@pytest.mark.parametrize(
    ("target", "said"),
    [
        ("car", "I care about the cart and the carpet"),
        ("leave", "turn left at the leaves"),
        ("leaf", "she leaves"),
        ("build", "a tall building"),
        ("even", "in the evening"),
        ("new", "the news"),
        ("interest", "it is interesting"),
        ("well", "my best friend"),
        ("went", "I go"),
        ("glasses", "a glass"),
        ("for", "four"),
        ("2", "to me too"),
        ("a lot", "the parking lot"),
        ("to be honest", "he is honest"),
        ("get up", "what I get. Up there"),
        ("may be", "maybe"),
        ("a part", "far apart"),
        ("(.*)", "anything"),
        ("苹果", "apple"),
    ],
)
def test_another_word_is_no_use_of_a_target(target, said):
    assert uses(target, said) == []


def test_each_use_has_its_times_unless_the_word_is_a_guess():
    assert uses("get up", "I got up, then he gets up") == [Span(1, 3), Span(5, 7)]
    assert uses("lake", "a lake", probability=0.1) == []


def test_variety_does_not_fall_with_length():
    words = [f"word{index % 20}" for index in range(2000)]
    assert variety_measures(words[:50]) == variety_measures(words)
    assert variety_measures(words) == {Measure.DIFFERENT_WORDS: 20, Measure.WORD_VARIETY: 0.5}
    assert Measure.WORD_VARIETY not in variety_measures(words[:39])


@pytest.mark.parametrize(
    "topic",
    ["", "Week 3 homework", "UNIT 2\nSpeak for one minute. Look at the camera.", "口语作业"],
)
def test_boilerplate_names_no_subject(topic):
    assert subject_of(topic).sentences == []


@pytest.mark.parametrize(
    ("topic", "answer", "verdict"),
    [
        ("\ufeffSPORT\nWhat\u2019s your favourite sport? Look at the camera.", FOOTBALL, True),
        (PLANET, FOOTBALL, False),
        (PLANET, "I play football every day.", None),
        (
            PLANET,
            FOOTBALL * 3 + " After it we recycle our plastic bottles to help the planet.",
            None,
        ),
        ("Debate\nWhat is your strongest point?", FOOTBALL, None),
        ("Oak class", FOOTBALL, None),
        ("Describe the kitchen in the picture.", FOOTBALL, None),
        ("Talk about cooking, or anything else.", FOOTBALL, None),
    ],
)
def test_only_a_clear_miss_of_a_set_subject_is_off_the_topic(topic, answer, verdict):
    assert is_on_topic(spoken_words(answer), subject_of(topic)) is verdict
