from oracy_inference.schema.estimate import EmotionRequest
from oracy_inference.serving import EMOTION_ENDPOINT
from oracy_inference.serving.handling import on_demand

handle = on_demand(EmotionRequest, EMOTION_ENDPOINT)
