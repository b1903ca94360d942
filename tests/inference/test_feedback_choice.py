import random
from itertools import pairwise

import pytest
from msgspec.structs import replace

from oracy_inference.feedback.corrections import with_corrections
from oracy_inference.feedback.estimate import with_estimate, with_moments
from oracy_inference.feedback.guidance import LeftOut
from oracy_inference.feedback.moments import observed_moments
from oracy_inference.feedback.subjects import SUBJECTS
from oracy_inference.feedback.talk import SPOILS
from oracy_inference.feedback.teaching import with_teacher_marks
from oracy_inference.feedback.templates import shipped_templates
from oracy_inference.schema.estimate import Estimate
from oracy_inference.schema.report import (
    Correction,
    EventKind,
    Mark,
    MarkedWord,
    State,
    StateName,
    TeachingEvent,
    TeachingKind,
)
from tests.inference.talks import talk

ON = {template.id: template.on for template in shipped_templates()}
FAULTS = {
    "long_pause": "3-6",
    "fast_speech": "6.2-10 pace=260",
    "quiet_voice": "10.5-13 drop=15",
    "out_of_frame": "13-16",
    "too_dark": "17-20",
}
ALL_FAULTS = "; ".join(f"{kind} {where}" for kind, where in FAULTS.items())


def moments(notation="", **guided):
    return observed_moments(*talk(notation, **guided))


def ids(notation="", **guided):
    return [moment.template for moment in moments(notation, **guided)]


def assert_apart(chosen, duration):
    in_order = sorted(chosen, key=lambda moment: moment.start)
    assert all(0 <= moment.start < moment.end <= duration for moment in chosen)
    assert all(later.start - earlier.end >= 1 for earlier, later in pairwise(in_order))


def estimated(notation, *states):
    report, _ = talk(notation)
    report.speakers[0].feedback = observed_moments(report)
    estimate = with_moments(Estimate(states=list(states)), report)
    return report, with_estimate(report, estimate)


def test_five_faults_close_together_each_get_a_moment_where_they_are():
    chosen = moments(f"{ALL_FAULTS}; lively_voice 1-21")
    starts = {ON[moment.template]: moment.start for moment in chosen}
    for kind, where in FAULTS.items():
        assert starts[kind] == pytest.approx(float(where.split("-")[0]), abs=1.5)
    assert_apart(chosen, 22)
    assert [moment.kind for moment in chosen[:4]] == ["strength", *["next_step"] * 3]


def test_a_fault_right_before_another_is_kept_and_praise_moves_neither():
    notation = "out_of_frame 2.4-5.2; long_pause 5.1-8; fast_speech 9.2-12 pace=250; smile 8-9"
    starts = sorted(each.start for each in moments(notation) if each.kind != "strength")
    assert starts == [2.4, 5.1, 9.2]


def test_two_faults_of_the_whole_recording_share_it():
    chosen = moments("no_sound 0-22; too_dark 0-22; word_count=0")
    assert [moment.seconds >= 2 for moment in chosen] == [True, True]


def test_any_talk_gets_few_moments_a_second_apart_and_one_leading_strength():
    chance, kinds = random.Random(1), [kind for kind in EventKind if kind not in SPOILS]
    with_strength = with_guess = 0
    for _ in range(150):
        starts = {kind: chance.uniform(0, 17) for kind in chance.sample(kinds, 6)}
        notation = "; ".join(
            f"{kind} {start:.2f}-{start + chance.uniform(0.3, 5):.2f} drop=12 count=9 pace=250"
            for kind, start in starts.items()
        )
        observed, whole = estimated(notation, State(2, 20, StateName.NERVOUSNESS, 0.7))
        for report in (observed, whole):
            chosen = report.speakers[0].feedback
            assert_apart(chosen, report.duration)
            leading = [moment.kind for moment in chosen if moment.leads]
            assert [moment.leads for moment in chosen[: len(leading)]] == [True] * len(leading)
            assert leading.count("strength") <= 1 >= leading.count("notice")
            assert leading.count("next_step") <= 3
        with_strength += "strength" in leading
        with_guess += any(moment.state for moment in chosen)
    assert with_strength == 150
    assert with_guess > 100


def test_a_reading_of_three_seconds_has_room_for_praise_and_advice():
    report, _ = talk("reading; say We row to the island.; step 0.4; practise island 2.6-3")
    report.duration = 3.3
    chosen = observed_moments(report)
    assert [moment.kind for moment in chosen] == ["strength", "next_step"]
    assert_apart(chosen, 3.3)


def test_next_steps_vary_before_one_kind_comes_again():
    chosen = moments(
        "long_pause 2-5; long_pause 8-12; long_pause 14-16; fast_speech 18-21 pace=250"
    )
    assert [ON[each.template] for each in chosen if each.leads][1:] == ["long_pause", "fast_speech"]
    assert [ON[each.template] for each in chosen].count("long_pause") == 2


def test_a_small_step_is_read_after_a_fault_even_if_it_comes_sooner():
    assert ids("leaning 2-8; long_pause 13-16")[1:] == ["long-pause", "leaning"]


def test_general_praise_and_small_advice_give_way():
    assert ids("word_count=70") == ["had-a-go", "add-an-example"]
    assert ids("word_count=70; upright 1-9; long_pause 13-16") == ["upright", "long-pause"]


@pytest.mark.parametrize("kind", ["other_text", "off_topic", "too_noisy_to_score"])
def test_a_fault_of_the_whole_recording_is_said_before_any_praise(kind):
    first, second, *_ = moments(f"upright 5-15; {kind} 1-21")
    assert (ON[first.template], second.kind) == (kind, "strength")


def test_the_sound_is_not_judged_through_too_much_noise():
    notation = "too_noisy_to_score 1-21; noisy_sound 1-21; lively_voice 1-9; long_pause 9-12"
    assert ids(notation) == ["too-noisy-to-score", "had-a-go"]


def test_another_text_gets_no_remarks_on_single_words():
    notation = "reading; other_text 1-21; skipped_words 5-6 count=9; practise lake 3-3.5"
    assert ids(notation) == ["other-text", "had-a-go"]


def test_a_reader_may_look_at_the_text():
    assert "looking-down" in ids("looking_down 5-10")
    assert ids("looking_down 5-10; reading") == ["had-a-go"]


def test_no_praise_for_speaking_when_nothing_was_said():
    report, _ = talk("gesture 1-9; looking_at_camera 1-9; upright 1-9; smile 1-3")
    speaker = replace(report.speakers[0], words=[], turns=[], measures={})
    assert observed_moments(replace(report, speakers=[speaker])) == []


@pytest.mark.parametrize(
    ("left_out", "gone"),
    [
        (LeftOut.FLUENCY, {"long_pause", "fast_speech"}),
        (LeftOut.VOICE, {"quiet_voice"}),
        (LeftOut.CAMERA, {"out_of_frame", "too_dark"}),
    ],
)
def test_an_accommodation_takes_out_its_measures_and_no_others(left_out, gone):
    told = {ON[name] for name in ids(ALL_FAULTS, left_out=frozenset([left_out]))}
    assert told & FAULTS.keys() == FAULTS.keys() - gone


def test_an_accommodation_also_silences_templates_that_only_mention_its_measures():
    notation = "quiet_voice 9-13 drop=16; looking_down 8-13"
    assert "quiet-voice-head-down" in ids(notation)
    chosen = moments(notation, left_out=frozenset([LeftOut.GAZE]))
    assert [moment.template for moment in chosen] == ["had-a-go", "quiet-voice"]
    assert all(SUBJECTS[ON[moment.template]].topic != "gaze" for moment in chosen)


def test_last_times_praise_gives_way_and_last_times_advice_is_marked():
    notation = "lively_voice 1-8; upright 13-21; long_pause 9-12"
    first, advice, *_ = moments(notation)
    assert (first.template, advice.again) == ("lively-voice", False)
    first, advice, *_ = moments(f"{notation}; last lively-voice; last long-pause")
    assert (first.template, advice.again) == ("upright", True)


def test_progress_on_last_times_advice_leads():
    assert ids("lively_voice 1-8; last rushing; words_per_minute=130")[0] == "slower-than-last-time"


@pytest.mark.parametrize(
    "sentence",
    [
        "My grandma died because she was very ill.",
        "At the end of the day we went home.",
        "We have more than forty students.",
        "I don't want to talk about it.",
        "We won the game thanks to my brother.",
        "My mum didn't let me see the film.",
        "One day I want to be a doctor.",
        "Although it was cold, but we went out.",
        "If I will have time I would go there.",
    ],
)
def test_a_sentence_that_is_sad_faulty_or_only_looks_like_a_phrase_gets_no_remark(sentence):
    assert ids(f"say {sentence}; word_count=30; speaking_seconds=20") == ["had-a-go"]


def test_only_the_schools_templates_are_used():
    own = [template for template in shipped_templates() if template.id == "rushing"]
    assert ids(ALL_FAULTS, templates=own) == ["rushing"]


def test_words_that_may_be_misheard_are_not_quoted_or_practised():
    report, _ = talk("long_pause 9-12; say " + "I swim because it is fun. " * 6)
    for word in report.speakers[0].words:
        word.probability = 0.4
    _, pause = observed_moments(report)
    assert (pause.text[:31], pause.sentence) == ("You stopped for 3 seconds here.", None)


def test_the_sentence_to_practise_takes_in_the_pause_and_is_short():
    _, pause = moments("gap 16 3; long_pause 9-12")
    assert (pause.sentence.start, pause.sentence.end) == (9, 16)
    assert pause.sentence.text == "The water is cold early in the morning."
    _, pause, *_ = moments("gap 22 3; long_pause 12-15; say " + "we swim, then we row, " * 8)
    assert pause.sentence.start < 12 < 15 < pause.sentence.end
    assert len(pause.sentence.text.split()) <= 18


def test_a_slow_stretch_is_practised_on_its_slow_sentence():
    _, slow = moments("gap 10 1.5; gap 12 1.5; gap 14 1.5; slow_speech 4.5-16 pace=55")
    assert (slow.sentence.start, slow.sentence.text[:11]) == (5, "We go there")


def test_a_quotation_never_spans_a_skip_but_the_sentence_to_practise_does():
    report, _ = talk("reading; say Of life then he left for the sea.; gap 4 3; long_pause 3-6")
    report.speakers[0].reading.insert(2, MarkedWord("and", Mark.SKIPPED))
    _, pause = observed_moments(report)
    assert "after “then he”" in pause.text
    assert pause.sentence.text == "Of life and then he left for the sea."


def test_an_estimate_adds_moments_and_changes_no_advice():
    observed, whole = estimated("long_pause 3-6; upright 1-21", State(9, 20, "nervousness", 0.7))
    before, after = (report.speakers[0].feedback for report in (observed, whole))
    assert [each.key for each in after if not each.state] == [each.key for each in before]
    assert [(each.state, each.leads) for each in after[len(before) :]] == [("nervousness", False)]
    corrected = with_corrections(whole, [Correction(9, 20, None)])
    assert not any(moment.state for moment in corrected.speakers[0].feedback)


def test_teaching_events_and_the_turning_points_that_they_explain():
    report, _ = talk(
        "say Do you like our lake? It is a beautiful place.; gap 8 6; target lake 3-3.5;"
        "transition 4.9 neutral focus; transition 7 focus neutral; transition 11.1 neutral fatigue"
    )
    speaker = report.speakers[0]
    assert [(each.time, each.kind, each.label) for each in speaker.teaching_events] == [
        (1, "start", ""),
        (1, "question", "Do you like our lake?"),
        (3, "target_word", "lake"),
        (11, "unfamiliar_word", "beautiful"),
        (12, "end", ""),
    ]
    causes = [each.event and each.event.kind for each in speaker.transitions]
    assert causes == ["target_word", None, "unfamiliar_word"]
    mark = TeachingEvent(8.5, TeachingKind.TEACHER_MARK, "The bell")
    assert with_teacher_marks(report, [mark]).speakers[0].transitions[1].event == mark
