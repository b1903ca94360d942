"""The emotion endpoints in this process.

Import this before any thread starts: SciPy fails beside a half-imported PyTorch.
"""

from oracy_inference.emotion.endpoint import read_emotion
from oracy_inference.emotion.explanation import explain
from oracy_inference.transitions.endpoint import find_transitions


class LocalEmotion:
    read_emotion = staticmethod(read_emotion)
    find_transitions = staticmethod(find_transitions)
    explain = staticmethod(explain)
