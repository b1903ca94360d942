from oracy_inference.schema.estimate import TransitionsRequest
from oracy_inference.serving import TRANSITIONS_ENDPOINT
from oracy_inference.serving.handling import on_demand

handle = on_demand(TransitionsRequest, TRANSITIONS_ENDPOINT)
