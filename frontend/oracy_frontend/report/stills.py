"""What is drawn on a moment's still, in words."""

from dataclasses import dataclass
from statistics import fmean

from django.utils.translation import gettext as _

from oracy_inference.schema.report import Attribution, Landmarks, Still
from oracy_inference.schema.translation import gettext_noop

CAPTIONS = {
    Landmarks.EYES: gettext_noop("The lines show your eyes, and where you look."),
    Landmarks.MOUTH: gettext_noop("The lines show your mouth."),
    Landmarks.FACE: gettext_noop("The lines show your eyebrows, eyes and mouth."),
    Landmarks.SHOULDERS: gettext_noop("The lines show your head and shoulders."),
    Landmarks.HANDS: gettext_noop("The lines show your hands."),
    Landmarks.FRAMING: gettext_noop("The box shows where your face is."),
}
# Each runs down to this share of the face crop's height.
FACE_PARTS = (
    (0.5, gettext_noop("On your face, the part around your eyes counted most.")),
    (0.67, gettext_noop("On your face, the part around your nose and cheeks counted most.")),
    (1.0, gettext_noop("On your face, the part around your mouth counted most.")),
)
KEYPOINT_SENTENCES = {
    "head": gettext_noop("Of your body, your head counted most."),
    "neck": gettext_noop("Of your body, your neck counted most."),
    "shoulder": gettext_noop("Of your body, your shoulders counted most."),
    "hip": gettext_noop("Of your body, your hips counted most."),
}


@dataclass(frozen=True)
class StillWords:
    caption: str
    attribution: list[str]


def still_words(still: Still) -> StillWords:
    if still.attribution and (sentences := _attribution_in_words(still.attribution)):
        return StillWords(_("The colours show what the computer used for its guess."), sentences)
    if still.landmarks:
        return StillWords(_(CAPTIONS[still.landmarks]), [])
    return StillWords(_("What the camera saw at this moment."), [])


def _attribution_in_words(attribution: Attribution) -> list[str]:
    sentences = []
    if any(map(any, attribution.face)):
        sentences += [_("Warmer colours counted more."), _(_warmest_part(attribution.face))]
    if any(attribution.keypoints.values()):
        joint = max(attribution.keypoints, key=attribution.keypoints.__getitem__)
        either_side = joint.removeprefix("left_").removeprefix("right_")
        sentences += [_("Bigger dots counted more."), _(KEYPOINT_SENTENCES[either_side])]
    return sentences


def _warmest_part(rows: list[list[float]]) -> str:
    warmest = max(range(len(rows)), key=lambda row: fmean(rows[row]))
    return next(words for down_to, words in FACE_PARTS if (warmest + 0.5) / len(rows) <= down_to)
