"""A chosen frame in, its still out."""

from oracy_inference.evidence.canvas import HEIGHT, WIDTH, Canvas
from oracy_inference.evidence.heat import draw_map, draw_shares, smoothed_map
from oracy_inference.evidence.marks import draw_landmarks, is_found, to_show, whole_picture
from oracy_inference.evidence.sighting import find_learner, open_snapshot
from oracy_inference.perception.picture.networks import Networks
from oracy_inference.schema.evidence import StillRequest
from oracy_inference.schema.report import Attribution, Still


def draw_still(request: StillRequest, networks: Networks) -> Still:
    choice, explanation = request.choice, request.explanation
    time, image = round(choice.time, 3), open_snapshot(request.snapshot)
    attribution = Attribution() if explanation else None
    learner = find_learner(networks, image, choice.face)
    if learner is None:
        plain = Canvas(image, whole_picture(image))
        return Still(time, WIDTH, HEIGHT, plain.jpeg(), None, attribution)

    canvas = Canvas(image, to_show(request.landmarks, learner))
    if attribution and explanation and explanation.expression:
        cells = smoothed_map(learner, request)
        if cells is not None:
            draw_map(canvas, learner, cells)
            attribution.face = cells.round(2).tolist()
    found = request.landmarks if is_found(request.landmarks, learner) else None
    if found:
        draw_landmarks(canvas, found, learner, choice.gaze)
    if found and attribution and explanation and explanation.keypoints:
        draw_shares(canvas, learner, explanation.keypoints)
        attribution.keypoints = explanation.keypoints
    return Still(time, WIDTH, HEIGHT, canvas.jpeg(), found, attribution)
