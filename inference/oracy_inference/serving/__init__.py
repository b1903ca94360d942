"""TorchServe handlers, their archives and the server command."""

# By name, because importing them takes seconds.
EMOTION_ENDPOINT = "oracy_inference.emotion.endpoint:read_emotion"
TRANSITIONS_ENDPOINT = "oracy_inference.transitions.endpoint:find_transitions"
