from oracy_inference.perception.endpoint import Perception
from oracy_inference.schema.codec import decode
from oracy_inference.schema.cues import PerceptionRequest
from oracy_inference.schema.evidence import StillRequest
from oracy_inference.schema.media import Segment
from oracy_inference.serving.handling import Batch, answer


class PerceptionHandler:
    def initialize(self, _context: object) -> None:
        self._perception = Perception()
        self._perception.load()

    def handle(self, batch: Batch, _context: object) -> list[bytes]:
        return answer(batch, PerceptionRequest | list[StillRequest], self._answer)

    def _answer(self, request: PerceptionRequest | list[StillRequest]) -> object:
        if isinstance(request, list):
            return [self._perception.draw_still(each) for each in request]
        segment: Segment = decode(request.segment, Segment)
        return self._perception.perceive(segment, with_cues=request.with_cues)
