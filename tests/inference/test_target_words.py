import pytest

from oracy_inference.schema.target_words import TargetWordsError, parse_target_words

CLEAN = ("lake", "look forward to", "don't", "well-known")


@pytest.mark.parametrize(
    "typed",
    [
        "lake, look forward to, don't, well-known",
        "lake;look forward to;don't;well-known;",
        "\ufefflake\r\n\r\nlook\u00a0forward   to\r\ndon\u2019t\r\nwell-known.\r\n",
        "- lake\n* look forward to\n\u2013 don't\n\uf0b7\twell-known",
        "• lake • look forward to • don't • well-known",
        "1. lake 2. look forward to 3) don't (4), 10.well-known",
        "a) lake\nb) look forward to\nc. don't\n(d) well-known",
        "“lake”, \"look forward to…\", 'don't', \u2018well-known\u2019",
        "lake (n., pl. lakes)\tlook forward to [+ing]\tdon't / well-known",
        "lake\uff0clook forward to、don't\uff1bwell-known",
        "lake, LAKE, la\u200bke, look forward to, Look  Forward To, don't, well-known, ---",
    ],
)
def test_a_list_reads_the_same_however_it_is_typed(typed):
    assert parse_target_words(typed) == CLEAN


def test_marks_that_belong_to_a_word_are_kept():
    words = ("1,000", "24/7", "2.5 metres", "9 o'clock", "cafe\u0301", "plan B", "Mr. Right")
    assert parse_target_words("; ".join(words)) == (*words[:4], "café", *words[5:])


def test_nothing_typed_is_no_words():
    assert parse_target_words(" ,\n- ") == ()


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("a, " * 2_000, "5000 characters"),
        (",".join(f"word{number} " for number in range(51)), "The limit is 50"),
        ("lake boat island row quiet summer family", "Put a comma"),
        ("x" * 61, "60 characters"),
    ],
)
def test_a_list_past_a_limit_is_refused_with_its_cause(typed, cause):
    with pytest.raises(TargetWordsError, match=cause):
        parse_target_words(typed)
