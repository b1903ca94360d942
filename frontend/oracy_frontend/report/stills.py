"""What is drawn on a moment's still, in words."""

from dataclasses import dataclass

from django.utils.translation import gettext as _

from oracy_inference.schema.report import Attribution, Landmarks, Still
from oracy_inference.schema.translation import gettext_noop

CAPTIONS = {
    Landmarks.EYES: gettext_noop("We marked your eyes."),
    Landmarks.MOUTH: gettext_noop("We marked your mouth."),
    Landmarks.FACE: gettext_noop("We marked your face."),
    Landmarks.SHOULDERS: gettext_noop("We marked your head and shoulders."),
    Landmarks.HANDS: gettext_noop("We marked your hands."),
    Landmarks.FRAMING: gettext_noop("We marked where you are in the picture."),
}
# Equal bands of the face crop, from the top.
FACE_PARTS = (
    gettext_noop("The blue grid on your face shows what counted most: your forehead."),
    gettext_noop("The blue grid on your face shows what counted most: your eyebrows."),
    gettext_noop("The blue grid on your face shows what counted most: your eyes."),
    gettext_noop("The blue grid on your face shows what counted most: your nose and cheeks."),
    gettext_noop("The blue grid on your face shows what counted most: your mouth."),
    gettext_noop("The blue grid on your face shows what counted most: your chin."),
)
BODY_PARTS = {
    "head": gettext_noop("A bigger yellow dot counted more. The biggest is on your head."),
    "neck": gettext_noop("A bigger yellow dot counted more. The biggest is on your neck."),
    "shoulder": gettext_noop("A bigger yellow dot counted more. The biggest is on your shoulder."),
    "hip": gettext_noop("A bigger yellow dot counted more. The biggest is on your hip."),
}


@dataclass(frozen=True)
class StillWords:
    caption: str
    attribution: list[str]


def still_words(still: Still) -> StillWords:
    if still.attribution and (sentences := _attribution_in_words(still.attribution)):
        return StillWords(_("We marked what the computer used for its guess."), sentences)
    if still.attribution and still.landmarks == Landmarks.MOUTH:
        return StillWords(_("This guess came from your voice or your mouth."), [])
    if still.landmarks:
        return StillWords(_(CAPTIONS[still.landmarks]), [])
    return StillWords(_("What the camera saw at this moment."), [])


def _attribution_in_words(attribution: Attribution) -> list[str]:
    rows, keypoints, sentences = attribution.face, attribution.keypoints, []
    if any(map(any, rows)):
        peak = rows.index(max(rows, key=max))
        sentences.append(_(FACE_PARTS[int((peak + 0.5) / len(rows) * len(FACE_PARTS))]))
    if any(keypoints.values()):
        joint = max(keypoints, key=keypoints.__getitem__)
        sentences.append(_(BODY_PARTS[joint.removeprefix("left_").removeprefix("right_")]))
    return sentences
