"""The subject of a task, picked out of its title and instructions as a teacher typed them."""

import re
from dataclasses import dataclass

from oracy_inference.scoring.phones import spoken_words

MOST_SENTENCES = 20
_SENTENCE = re.compile(r"[^.!?\r\n]+[.!?]*")

_GRAMMAR_WORDS = """a about above after again all also am an and any are as at be been before below
best both but by can can't could did do does don't each enough every few for from get give go good
had has have here how i if in into is it it's its just least less let's like long make many may me
more most much must my need new next no not now of off on once one only or our out over own please
put ready see should so some take than that the their them then there these they this three to too
try two up us use using very want was we well were what when where which who why will with without
would you your four five six seven eight nine ten fifteen twenty thirty forty sixty ninety first
second third half something anything"""
_CLASSROOM_WORDS = """activity adjective adverb aloud answer assessment assignment attempt audio
camera chapter check clear clearly conditional contact continuous deadline describe description
discuss discussion due end english exam example exercise explain eye final finish fluency forget
free full grade grammar hand hear homework idea include lesson level linking look loud loudly luck
mark max maximum microphone min minimum minute mock module note noun opinion oral page part past
perfect phrase point practice practise present presentation pronunciation question quiet quiz
read reason record recording remember retake review revision say sec sentence simple slowly smile
speak speaking speech start stop submit talk talking target task tell tense term test thank time
today tomorrow topic unit upload verb video vocabulary voice week word worksheet year class group
room debate turn monday tuesday wednesday thursday friday"""
GRAMMAR_WORDS = frozenset(_GRAMMAR_WORDS.split())
_NO_SUBJECT = GRAMMAR_WORDS | frozenset(_CLASSROOM_WORDS.split())

_ASKS = re.compile(
    r"\b(talk|speak|tell( \w+){1,2}) about\b(?! (\d+|one|two|three|half))"
    r"|\b(describe|explain|compare|discuss|agree|do you (have|like|think|prefer))\b"
    r"|^(say |tell \w+ )?(what|what's|which|who|where|why|how|should)\b(?! (to|long|many)\b)"
)
# The learner chooses the subject, or it is in something that we have not seen.
_LEAVES_OPEN = re.compile(
    r"\b(any\w*|whatever|some(thing|one|body)|things?|choose|chosen?|pick|(of|it's) your choice"
    r"|a time|yourself|experiences?|memor(y|ies)|stor(y|ies)|news|happened|learn(ed|t)|interests?"
    r"|person|famous|hero|role model|inventions?|events?|problems?|dreams?|wish|goals?|diary|mind"
    r"|hobby|hobbies|(free|spare) time|weekends?|yesterday|objects?|topics|projects?|research"
    r"|pictures?|photos?|images?|cards?|texts?|articles?|page|worksheet|list|in class|board"
    r"|(watch|listen to) th(e|is)|read th(e|is)|we (read|saw|watched|studied|discussed|did))\b"
)


@dataclass(frozen=True)
class Subject:
    sentences: list[str]
    requests: list[str]  # those that ask for something; none if the learner is free to choose


def subject_of(topic: str) -> Subject:
    """Sentences with only the words of any task, such as "Speak for one minute", are left out."""
    sentences = [" ".join(spoken_words(sentence)) for sentence in _SENTENCE.findall(topic)]
    telling = [sentence for sentence in sentences if any(map(_names_subject, sentence.split()))]
    is_open = len(telling) > MOST_SENTENCES or any(map(_LEAVES_OPEN.search, sentences))
    return Subject(telling[:MOST_SENTENCES], [] if is_open else list(filter(_ASKS.search, telling)))


def _names_subject(word: str) -> bool:
    is_english = re.fullmatch("[a-z']{3,}", word) is not None
    return is_english and _NO_SUBJECT.isdisjoint((word, word.removesuffix("s")))
