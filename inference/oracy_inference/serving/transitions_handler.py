from oracy_inference.schema.estimate import TransitionsRequest
from oracy_inference.serving.handling import on_demand

handle = on_demand({TransitionsRequest: "oracy_inference.transitions.endpoint:find_transitions"})
