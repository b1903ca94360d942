"""Whether an answer is on the topic. Between the two verdicts lies a wide band of doubt."""

from functools import cache

import numpy as np

from oracy_inference.dialogue.embeddings import embed, unit
from oracy_inference.scoring.language.subject import Subject

# Any personal talk is a little like any task, so likeness to the nearest of these counts against.
USUAL_SUBJECTS = (
    *("my family", "my friends", "food and cooking", "holidays and travel", "animals and pets"),
    *("sport", "school", "my home", "my town", "my daily routine", "jobs and work", "books"),
    *("films and television", "the environment", "the weather", "phones and computers", "music"),
    *("festivals and parties", "health", "shopping and money", "clothes", "games", "transport"),
    *("science", "history", "art"),
)
USUAL_SUBJECT_WEIGHT = 0.5
ON_TOPIC_ABOVE = 0.17
OFF_TOPIC_BELOW = -0.05
TOUCHES_TOPIC_ABOVE = 0.2
PLAIN_SUBJECT_ABOVE = 0.4
FEWEST_WORDS_FOR_OFF_TOPIC = 15
LONG_PASSAGE_WORDS = 100
SHORT_PASSAGE_WORDS = 15


def is_on_topic(words: list[str], subject: Subject) -> bool | None:
    asked = embed([". ".join(subject.sentences), *subject.sentences])
    answer = unit(_passages(words, LONG_PASSAGE_WORDS).mean(axis=0))
    closeness = (asked @ answer).max() - USUAL_SUBJECT_WEIGHT * (_usual_subjects() @ answer).max()
    if closeness > ON_TOPIC_ABOVE:
        return True
    if closeness > OFF_TOPIC_BELOW or len(words) < FEWEST_WORDS_FOR_OFF_TOPIC:
        return None
    if not any(map(_is_plain, subject.requests)):
        return None
    # One sentence is enough to tie an answer to its topic.
    touches = (_passages(words, SHORT_PASSAGE_WORDS) @ asked.T).max() > TOUCHES_TOPIC_ABOVE
    return None if touches else False


def _is_plain(request: str) -> bool:
    """A request such as "What is your strongest point?" names nothing that an answer can miss."""
    return bool((embed([request]) @ _usual_subjects().T).max() > PLAIN_SUBJECT_ABOVE)


def _passages(words: list[str], most_words: int) -> np.ndarray:
    parts = np.array_split(np.array(words, object), -(-len(words) // most_words))
    return embed(" ".join(part) for part in parts)


@cache
def _usual_subjects() -> np.ndarray:
    return embed(USUAL_SUBJECTS)
