"""Each topic's name, and a way to help with it at home that needs no English."""

from django.utils.translation import gettext as _

from oracy_inference.schema.report import Topic
from oracy_inference.schema.translation import gettext_noop

A_LITTLE_EACH_DAY = gettext_noop(
    "Ask your child to tell you about their day in English. Two minutes a day is enough."
)
TOPIC_WORDS = {
    Topic.SPEECH: (gettext_noop("Speaking"), A_LITTLE_EACH_DAY),
    Topic.SCORES: (gettext_noop("Scores"), A_LITTLE_EACH_DAY),
    Topic.PACE: (
        gettext_noop("Speed"),
        gettext_noop("Tap a calm, steady beat on the table while your child speaks or reads."),
    ),
    Topic.PAUSES: (
        gettext_noop("Pauses"),
        gettext_noop("Let your child tell you the same short story three times. It gets smoother."),
    ),
    Topic.VOICE: (
        gettext_noop("Voice"),
        gettext_noop("Listen from the other side of the room while your child acts out a story."),
    ),
    Topic.FACE: (
        gettext_noop("Face"),
        gettext_noop(
            "Ask your child to tell you good news in English, and to show it in their face."
        ),
    ),
    Topic.GAZE: (
        gettext_noop("Eyes"),
        gettext_noop("Sit just behind the camera, so that your child has someone to talk to."),
    ),
    Topic.POSTURE: (
        gettext_noop("Posture"),
        gettext_noop("Find a steady chair, and put the camera on some books at eye level."),
    ),
    Topic.GESTURES: (
        gettext_noop("Gestures"),
        gettext_noop(
            "Play a game: your child describes a thing with words and hands, and you guess."
        ),
    ),
    Topic.RECORDING: (
        gettext_noop("Picture and sound"),
        gettext_noop("Help your child find a quiet place to record, with light on their face."),
    ),
    Topic.READING: (
        gettext_noop("Reading"),
        gettext_noop("Let your child read aloud to you, with a finger under each word."),
    ),
    Topic.PRONUNCIATION: (
        gettext_noop("Pronunciation"),
        gettext_noop(
            "Play one line of an English song or film. Then say it together, a few times."
        ),
    ),
    Topic.FILLERS: (
        gettext_noop("Hesitations"),
        gettext_noop("Give your child time to think before they answer. A short silence is fine."),
    ),
    Topic.VOCABULARY: (
        gettext_noop("Choice of words"),
        gettext_noop("Ask your child to teach you three new English words each week."),
    ),
    Topic.RELEVANCE: (
        gettext_noop("Answering the question"),
        gettext_noop(
            "Before they record, ask your child to explain the task in your own language."
        ),
    ),
    Topic.IDEAS: (
        gettext_noop("Ideas"),
        gettext_noop("When your child tells you something, ask why, and ask for an example."),
    ),
}


def topic_name(topic: Topic) -> str:
    return _(TOPIC_WORDS[topic][0])


def help_at_home(topics: list[Topic]) -> list[str]:
    tips = [TOPIC_WORDS[topic][1] for topic in topics] or [A_LITTLE_EACH_DAY]
    praise = gettext_noop(
        "You do not need to speak English. Listen, and praise the effort more than the score."
    )
    return [_(tip) for tip in dict.fromkeys([*tips, praise])]
