from oracy_inference.perception.endpoint import Perception
from oracy_inference.schema.media import Segment
from oracy_inference.serving.handling import Batch, answer


class PerceptionHandler:
    def initialize(self, _context: object) -> None:
        self._perception = Perception()
        self._perception.load()

    def handle(self, batch: Batch, _context: object) -> list[bytes]:
        return answer(batch, Segment, self._perception.perceive)
