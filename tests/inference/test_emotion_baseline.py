import numpy as np
import pytest

from oracy_inference.emotion.baseline import find_neutral, normalised
from oracy_inference.schema.estimate import Neutral

NEUTRAL, HAPPY, SAD, FEARFUL = range(4)
AT_REST = np.array([3.0, 0.0, 0.5, -1.0])
GLOOMY_AT_REST = np.array([2.0, -0.3, 1.9, -1.0])


def rows(centre, count, spread=0.5, seed=0):
    return np.random.default_rng(seed).normal(centre, spread, (count, 4)).astype(np.float32)


POPULATION = rows(AT_REST, 200, spread=1.1, seed=9)


def find(logits, earlier=()):
    return find_neutral(logits, np.full(len(logits), 0.5), POPULATION, list(earlier))


def share(logits, emotion, neutrals=()):
    known = [neutral for neutral in neutrals if neutral]
    return np.mean(normalised(logits, POPULATION, known).argmax(axis=1) == emotion)


def test_someone_who_looks_gloomy_at_rest_reads_as_neutral():
    logits = rows(GLOOMY_AT_REST, 120)
    assert share(logits, SAD) > 0.3
    assert share(logits, SAD, [find(logits)]) < 0.1


def test_the_baseline_comes_from_the_neutral_rows_alone():
    logits = np.vstack([rows(AT_REST, 40), rows([0, 5, 0, -1], 80)])
    neutral = find(logits)
    assert 15 < neutral.seconds <= 20
    assert neutral.mean == pytest.approx(AT_REST - AT_REST.mean(), abs=0.25)
    assert share(logits[40:], HAPPY, [neutral]) == 1


@pytest.mark.parametrize("emotion", [HAPPY, FEARFUL])
@pytest.mark.parametrize("lead", [1.5, 5.0])
def test_an_emotion_that_lasts_throughout_is_no_baseline(emotion, lead):
    logits = rows(np.array([2.0, -1, -1, -1]) + np.eye(4)[emotion] * (3 + lead), 14_400, 0.7)
    assert find(logits) is None


def test_with_displacements_other_emotions_tell_of_the_baseline_too():
    displacements, own_way = 6 * np.diag([0, 1, 1, 1]), np.array([-0.5, 0, 0.5, 0])
    emotions = np.resize([NEUTRAL, HAPPY, SAD, FEARFUL], 80)
    logits = rows(AT_REST + own_way, 80) + displacements[emotions]
    neutral = find_neutral(logits, np.full(80, 0.5), POPULATION, [], displacements)
    assert neutral.seconds > 3 * find(logits).seconds
    assert neutral.mean == pytest.approx(AT_REST + own_way - AT_REST.mean(), abs=0.4)


def test_no_history_can_hide_a_plain_emotion():
    afraid = rows([1, 0, 0, 5], 100)
    assert share(afraid, FEARFUL, [Neutral([1, 0, 0, 5], 7200)] * 10) == 1


def test_earlier_recordings_help_a_short_one():
    earlier = []
    for day in range(5):
        earlier.append(find(rows(GLOOMY_AT_REST, 60, seed=day), earlier))
    today = rows(GLOOMY_AT_REST, 16, seed=7)
    alone = normalised(today, POPULATION, [find(today)])
    known = normalised(today, POPULATION, [find(today, earlier), *earlier])
    gloom = [np.mean(logits[:, SAD] - logits[:, NEUTRAL]) for logits in (today, alone, known)]
    assert gloom[0] > gloom[1] > gloom[2] + 0.5


def test_little_evidence_changes_little():
    logits = rows(GLOOMY_AT_REST, 3)
    assert find(logits) is None
    assert find(logits[:0]) is None
    assert np.array_equal(normalised(logits, POPULATION, []), logits)
    brief = Neutral(GLOOMY_AT_REST.tolist(), 2)
    assert normalised(logits, POPULATION, [brief]) == pytest.approx(logits, abs=0.15)


def test_unknown_rows_and_the_level_of_a_row_do_not_count():
    logits = rows(AT_REST, 40)
    raised = np.vstack([logits + np.arange(40)[:, np.newaxis], np.full((5, 4), np.nan)])
    assert find(raised).mean == pytest.approx(find(logits).mean, abs=1e-4)
