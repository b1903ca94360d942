import dataclasses
from datetime import date

import pytest
from msgspec.structs import replace

from oracy_frontend.progress.changes import Level, growth_by_kind, score_changes
from oracy_frontend.progress.chart import chart_ticks
from oracy_frontend.progress.records import Period, progress_over
from oracy_frontend.progress.summary import summarise
from oracy_frontend.progress.topics import TOPIC_WORDS
from oracy_inference.feedback.estimate import INFERRED_TOPICS
from oracy_inference.schema.report import Measure, StateName, Topic
from tests.frontend.terms import entries_of, point, scored

TERM = Period(None, date(2027, 1, 1))
PAUSES, GAZE = point(Topic.PAUSES), point(Topic.GAZE)


def topics(themes):
    return [(theme.point.topic, theme.recordings) for theme in themes]


def progress(*reports):
    return progress_over(TERM, entries_of(*reports))


@pytest.mark.parametrize(
    ("before", "now", "change"),
    [
        (scored(6), scored(6.6), "same"),
        (scored(6), scored(6.7), "higher"),
        (scored(6), scored(5.3), "lower"),
        (scored(6, spread=1.2), scored(7), "same"),
        (scored(6), scored(5, spread=1.2), "same"),
        (scored(9.5, spread=0.1), scored(9.9, spread=0.1), "same"),
    ],
)
def test_a_score_has_changed_only_when_each_lies_outside_the_range_of_the_other(
    before, now, change
):
    first, second = entries_of(before, now)
    assert {one.change for one in score_changes([first], [second])} == {change}


def test_the_first_recordings_of_each_kind_stand_beside_the_last():
    free = [scored(score) for score in (4, 5, 6, 1, 7, 8, 9)]
    talking, reading = growth_by_kind(entries_of(scored(9, reading=True), *free))
    assert (talking.recordings, talking.averaged) == (7, 3)
    assert talking.scores[0].before == Level(5, 4.4, 5.6)
    assert talking.scores[0].now == Level(8, 7.4, 8.6)
    habits = {one.habit: (one.before, one.now) for one in talking.habits}
    assert habits == {"words_per_minute": (75, 120), "long_pauses_per_minute": (2, 2)}
    assert (reading.is_reading, reading.scores[0].change) == (True, None)


def test_what_was_not_measured_is_not_counted_as_zero():
    bare = scored(5, measures={Measure.SPEAKING_SECONDS: 2})
    (growth,) = growth_by_kind(entries_of(bare, bare, bare, scored(6)))
    assert [(one.before, one.now) for one in growth.habits] == [(None, 90), (None, 2)]


def test_rushing_and_speaking_slowly_are_not_one_habit():
    fast, slow = (replace(point(Topic.PACE), subject=on) for on in ("fast_speech", "slow_speech"))
    assert topics(progress(scored(5, fast), scored(5, slow)).next_steps) == []
    assert topics(progress(*[scored(5, slow)] * 2, scored(5, fast)).next_steps) == [("pace", 2)]


def test_a_topic_recurs_when_two_recordings_have_it_and_is_shown_in_its_latest_words():
    latest = point(Topic.PAUSES, template="another", title="Latest")
    voice = point(Topic.VOICE, "strength")
    found = progress(scored(5, PAUSES, GAZE, GAZE, voice), scored(5, latest, PAUSES, voice))
    assert topics(found.next_steps) == [(Topic.PAUSES, 2)]
    assert found.next_steps[0].point.title == "Latest"
    assert topics(found.strengths) == [(Topic.VOICE, 2)]
    tied = progress(scored(5, GAZE, PAUSES), scored(5, PAUSES, GAZE))
    assert topics(tied.next_steps) == [(Topic.PAUSES, 2), (Topic.GAZE, 2)]


@pytest.mark.parametrize(
    ("later", "is_gone"),
    [
        ([scored(5)] * 3, True),
        ([scored(5)] * 2, False),
        ([scored(5, reading=True)] * 3, False),
        ([scored(5, not_measured={Topic.GAZE: "There is no picture."})] * 3, False),
    ],
)
def test_a_next_step_is_gone_after_three_recordings_in_which_it_could_have_come_up(later, is_gone):
    found = progress(scored(5, GAZE), scored(5, GAZE), *later)
    assert (len(found.gone), len(found.next_steps)) == ((1, 0) if is_gone else (0, 1))


def test_a_point_that_was_marked_as_wrong_neither_recurs_nor_counts_as_gone():
    entries = entries_of(*[scored(5, GAZE)] * 5)
    entries[2:] = [dataclasses.replace(entry, disputed={GAZE.key}) for entry in entries[2:]]
    found = progress_over(TERM, entries)
    assert (topics(found.next_steps), found.gone) == ([(Topic.GAZE, 2)], [])


def test_a_summary_holds_nothing_inferred():
    inferred = replace(PAUSES, state=StateName.NERVOUSNESS), point(Topic.EMOTION)
    assert [one.topic for one in summarise(scored(5, *inferred, GAZE)).points] == [Topic.GAZE]


def test_every_observed_topic_has_a_name_and_a_way_to_help():
    assert set(TOPIC_WORDS) == set(Topic) - set(INFERRED_TOPICS)


def test_the_chart_names_a_few_days_and_their_years_when_those_could_be_confused():
    (_, first), (_, last) = chart_ticks(entries_of(*[scored(5)] * 2))
    assert (set(first.split()), set(last.split())) == ({"1", "September"}, {"8", "September"})
    ticks = chart_ticks(entries_of(*[scored(5)] * 61))
    assert [at for at, _ in ticks] == [0, 15, 30, 45, 60]
    assert "2026" in ticks[0][1]
