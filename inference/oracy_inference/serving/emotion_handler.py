from oracy_inference.schema.estimate import EmotionRequest
from oracy_inference.schema.evidence import ExplanationRequest
from oracy_inference.serving.handling import on_demand

handle = on_demand(
    {
        EmotionRequest: "oracy_inference.emotion.endpoint:read_emotion",
        ExplanationRequest: "oracy_inference.emotion.explanation:explain",
    }
)
