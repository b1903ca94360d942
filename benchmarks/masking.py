"""Whether hiding what a still marks lowers the prediction more than hiding something at random."""

import json
import math
import tempfile
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import click
import numpy as np
from scipy.special import softmax

from benchmarks.stills import Recorder, moments_on
from oracy_inference.emotion.attribution import at_rest, keypoint_attribution, towards
from oracy_inference.emotion.endpoint import read_emotion
from oracy_inference.emotion.explanation import SMOOTHING_SECONDS
from oracy_inference.emotion.networks.face import served_face_network
from oracy_inference.emotion.networks.files import as_tensor
from oracy_inference.emotion.networks.pose import PostureCue, served_pose_network
from oracy_inference.emotion.posture import Input
from oracy_inference.emotion.skeleton import Keypoint
from oracy_inference.emotion.strength import bell
from oracy_inference.evidence.heat import marked_area
from oracy_inference.evidence.sighting import find_learner, open_snapshot
from oracy_inference.perception.picture.face_view import view_face
from oracy_inference.perception.picture.perceiver import PicturePerceiver
from oracy_inference.perception.readers import face_maps
from oracy_inference.schema.emotions import FACE_EMOTIONS
from oracy_inference.schema.estimate import EmotionRequest
from oracy_inference.schema.report import TIMELINE_STEP_SECONDS
from oracy_inference.training.catalogue import Figures
from oracy_inference.training.data import Clip, read_clips
from oracy_inference.training.face.bodies import upright_bodies
from oracy_inference.training.face.data import read_faces
from oracy_inference.training.footage import Coding, read_photo, write_frames
from oracy_inference.training.pose.takes import make_takes, real_stances
from oracy_inference.training.serving import Ears
from oracy_inference.training.statistics import mean, rounded, with_interval

FER_FACES, TAKES, BATCH = 1000, 600, 8
PHOTO_CODING, PHOTO_FRAMES = Coding(rate=12), 24
LEAST_DRAWS = 400  # of random areas, over all the faces of a set
SEED = 0


@dataclass(frozen=True)
class Marked:
    """What the face network was shown, which class was explained, and the map."""

    person: str
    crop: np.ndarray
    keypoints: np.ndarray
    emotion: int
    cells: np.ndarray


@click.command()
@click.option(
    "--data", envvar="ORACY_DATA", required=True, type=click.Path(exists=True, path_type=Path)
)
def main(data: Path) -> None:
    figures = {
        "ferplus": face_figures(list(_ferplus(data))),
        "video": face_figures(list(_served(read_clips(data / "people-video", "dev")))),
        # The face network was not fitted on these either.
        "train_video": face_figures(list(_served(read_clips(data / "people-video", "train")))),
        "photographs": face_figures(list(_served(read_clips(data / "london-faces", "dev")))),
        **_keypoint_figures(data),
    }
    click.echo(json.dumps(figures, indent=2))


def _ferplus(data: Path) -> Iterator[Marked]:
    """Each face's likeliest class. FER+ does not say who is who, so each is a person."""
    crops = read_faces(data, "dev").crops
    crops = np.random.default_rng(SEED).permutation(crops)[:FER_FACES]
    for first in range(0, len(crops), BATCH):
        own = crops[first : first + BATCH]
        bodies = upright_bodies(len(own)).numpy()
        likeliest = served_face_network().read(own, bodies).argmax(axis=1)
        maps = face_maps(own, bodies, np.array([towards(FACE_EMOTIONS[at]) for at in likeliest]))
        people = map(str, range(first, first + len(own)))
        yield from map(Marked, people, own, bodies, likeliest, maps)


def _served(clips: Sequence[Clip]) -> Iterator[Marked]:
    ears = Ears(with_cues=True)
    with tempfile.TemporaryDirectory() as folder:
        for clip in clips:
            path = clip.path
            if path.suffix == ".jpg":
                path = Path(folder, "photograph.mp4")
                write_frames(path, [read_photo(clip.path)] * PHOTO_FRAMES, PHOTO_CODING)
            yield from served_maps(path, EmotionRequest(ears.see_file(path)), clip.speaker)


def served_maps(path: Path, request: EmotionRequest, person: str) -> Iterator[Marked]:
    """The maps of real stills, for a moment on every two seconds that have a state."""
    estimate, recorder = read_emotion(request).estimate, Recorder()
    estimate.feedback = moments_on(estimate.states, 2.0)
    recorder.add_stills(path, request, [], estimate)
    networks = PicturePerceiver().networks
    for asked, still in recorder.drawn:
        learner = find_learner(networks, open_snapshot(asked.snapshot), asked.choice.face)
        if learner and asked.explanation and still.attribution and still.attribution.face:
            view = view_face(learner.image, learner.face, learner.body)
            emotion = int(np.argmax(asked.explanation.expression))
            cells = np.array(still.attribution.face)
            yield Marked(person, view.crop, view.keypoints, emotion, cells)


def face_figures(faces: Sequence[Marked]) -> Figures:
    """The class's probability falls by so much when an area is filled with the crop's mean grey."""
    faces, random = [each for each in faces if each.cells.any()], np.random.default_rng(SEED)
    crops = np.stack([each.crop for each in faces])
    keypoints = np.stack([each.keypoints for each in faces])
    areas = np.stack([marked_area(each.cells, len(each.crop)) for each in faces])

    def chances(hidden: np.ndarray) -> np.ndarray:
        masked = np.where(hidden, crops.mean(axis=(1, 2), keepdims=True), crops).astype(np.uint8)
        every = softmax(served_face_network().read(masked, keypoints), axis=1)
        return np.asarray(every[np.arange(len(faces)), [each.emotion for each in faces]])

    before = chances(np.zeros_like(areas))
    draws = range(math.ceil(LEAST_DRAWS / len(faces)))
    masks = {
        "marked": [areas],
        "random": [np.stack([_elsewhere(area, random) for area in areas]) for _ in draws],
        # Harder to beat, because every map lies on the middle of a face.
        "another_face": [random.permutation(areas) for _ in draws],
    }
    falls = {name: before - np.mean([*map(chances, each)], axis=0) for name, each in masks.items()}
    people = [each.person for each in faces]
    return {"area": rounded(areas.mean()), **_compared(before, falls, people)}


def _elsewhere(area: np.ndarray, random: np.random.Generator) -> np.ndarray:
    """The same shape, turned by some quarters and put anywhere that it fits whole."""
    turned = np.rot90(area, int(random.integers(4)))
    places = np.argwhere(turned)
    shift = random.integers(-places.min(axis=0), len(area) - places.max(axis=0))
    return np.asarray(np.roll(turned, shift, axis=(0, 1)))


def _keypoint_figures(data: Path) -> Figures:
    sequences, _ = make_takes(real_stances(data, "dev"), TAKES, SEED)
    return {cue.name.lower(): keypoint_figures(sequences, cue) for cue in PostureCue}


def keypoint_figures(sequences: np.ndarray, cue: PostureCue) -> Figures:
    """At the peak of each take that shows the cue, one keypoint is held upright and still."""
    network, random = served_pose_network(), np.random.default_rng(SEED)

    def chances(sequence: np.ndarray, held: int | None = None) -> np.ndarray:
        is_held = np.array([[each == held] for each in Keypoint])
        shown = as_tensor(np.where(is_held, at_rest(sequence), sequence))
        return np.asarray(network(shown[None])[0, :, cue].detach().sigmoid().cpu().numpy())

    def fall(sequence: np.ndarray, before: np.ndarray) -> tuple[float, float, float]:
        peak = before.argmax()
        offsets = (np.arange(len(before)) - peak) * TIMELINE_STEP_SECONDS
        nearness = as_tensor(bell(offsets, SMOOTHING_SECONDS))
        shares = keypoint_attribution(network, sequence, lambda logits: nearness @ logits[:, cue])
        # The others are measured from the neck, so it never moves, and would be too easy a rival.
        seen = [at for at in Keypoint if at != Keypoint.NECK and sequence[:, at, Input.SEEN].any()]
        marked, other = (
            chances(sequence, int(at))[peak] for at in (shares.argmax(), random.choice(seen))
        )
        return before[peak], before[peak] - marked, before[peak] - other

    takes = [(each, chances(each)) for each in sequences]
    before, marked, other = np.array([fall(*take) for take in takes if take[1].max() >= 0.5]).T
    falls = {"marked": marked, "random": other}
    return _compared(before, falls, list(map(str, range(len(before)))))


def _compared(before: np.ndarray, falls: dict[str, np.ndarray], people: list[str]) -> Figures:
    def averaged(values: np.ndarray) -> dict[str, object]:
        return with_interval(lambda rows: mean(values[rows]), people, SEED)

    rivals = {name: falls["marked"] - fall for name, fall in falls.items() if name != "marked"}
    return {
        "cases": len(people),
        "people": len(set(people)),
        "before": rounded(mean(before)),
        "fall": {name: averaged(fall) for name, fall in falls.items()},
        "lead_over": {name: averaged(lead) for name, lead in rivals.items()},
    }


if __name__ == "__main__":
    main()
