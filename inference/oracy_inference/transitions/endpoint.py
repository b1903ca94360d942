"""The `transitions` endpoint: TorchServe and `oracy analyze` both call this."""

import numpy as np

from oracy_inference.rows import within
from oracy_inference.schema.estimate import TransitionsRequest
from oracy_inference.schema.report import TIMELINE_STEP_SECONDS, Transition
from oracy_inference.transitions.divergence import SEARCH, Search, sound_changes
from oracy_inference.transitions.lasting import SHORTEST_STEPS, lasting_changes
from oracy_inference.transitions.neutral import inside_neutral
from oracy_inference.transitions.spoken import spoken_rows
from oracy_inference.transitions.states import changes_by_signs, with_states
from oracy_inference.transitions.turning import reading_of, turning_points


def find_transitions(request: TransitionsRequest) -> list[Transition]:
    curve, states = request.curve, request.states
    reading = reading_of(curve)
    # Sound also changes with the words, so the reading must bear out each of its points.
    of_reading = lasting_changes(reading, turning_points(reading) + sound_points(request))
    taken = within(np.isin(np.arange(len(reading)), of_reading), SHORTEST_STEPS // 2)
    of_signs = [step for step in changes_by_signs(states, curve) if not taken[step]]
    return list(with_states(sorted(of_reading + of_signs), states, curve))


def sound_points(
    request: TransitionsRequest, search: Search = SEARCH, *, filter_neutral: bool = True
) -> list[int]:
    """The steps at which the sound of the speech changes."""
    spoken = spoken_rows(request.tracks.sound)
    times = sound_changes(spoken, search) if spoken else []
    steps = [round(time / TIMELINE_STEP_SECONDS) for time in times]
    if steps and filter_neutral:
        return list(map(int, np.setdiff1d(steps, np.flatnonzero(inside_neutral(request.curve)))))
    return steps
