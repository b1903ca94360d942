"""What the `transitions` endpoint does."""

from itertools import pairwise

from oracy_inference.schema.estimate import TransitionsRequest
from oracy_inference.schema.report import Transition


def find_transitions(request: TransitionsRequest) -> list[Transition]:
    return [
        Transition((before.end + after.start) / 2, before.state, after.state)
        for before, after in pairwise(request.states)
        if before.state != after.state
    ]
