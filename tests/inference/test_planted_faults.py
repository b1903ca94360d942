"""Faults planted in a real recording, when ORACY_DATA names the folder."""

import numpy as np

from benchmarks.faults import analyse, filmed, is_pointed_at, learners, moment_starts
from benchmarks.spoiling import FAULTS, Footage, plant
from oracy_inference.schema.report import Span
from oracy_inference.training.data import read_clips
from oracy_inference.training.serving import Ears

FLUENT_LEARNER = 8


def test_each_fault_gets_a_moment_and_the_untouched_clip_gets_none(data_folder):
    *_, talk = learners(data_folder, "train", FLUENT_LEARNER + 1)
    face = filmed(read_clips(data_folder / "people-video", "train")[0])
    footage, ears = Footage(talk.sound[: len(face.sound)], face.frames), Ears()
    spoilt, planted = plant(footage, list(FAULTS), Span(1, 20), np.random.default_rng(0))

    untouched, speaker = analyse(ears, footage), analyse(ears, spoilt)

    assert [kind for kind in FAULTS if moment_starts(untouched, kind)] == []
    assert {fault.kind for fault in planted if is_pointed_at(fault, speaker)} == set(FAULTS)
