"""How clear the model pronunciations are: `python -m benchmarks.word_voice`.

Whisper hears them ten at a time, with a pause after each and no sentence to guess from.
"""

import io

import click
import numpy as np
from faster_whisper import decode_audio

from oracy_inference.dialogue.voice import say_word
from oracy_inference.perception.sound.recogniser import Recogniser
from oracy_inference.scoring.language.spelling import american
from oracy_inference.scoring.phones import transcribed_words
from oracy_inference.training.sounds import silence

WORDS = """think ship vegetable very three usually cat island sheep mother world bed comfortable
rice thirty with zoo walked fish beautiful look month orange girl clothes live bag question thumb
yellow pen village breathe small chair favourite leg strength good elephant happy river teacher red
light glass water shoes thing vase brother wednesday cheese jump football kitchen young these bath
work study fruit rain snow seven interesting cold dog short please friend library played watches
name down five house apple cake"""
AT_A_TIME = 10


@click.command()
def main() -> None:
    words, recogniser, missed = WORDS.split(), Recogniser(), []
    for first in range(0, len(words), AT_A_TIME):
        group = words[first : first + AT_A_TIME]
        sounds = [decode_audio(io.BytesIO(say_word(word))) for word in group]
        talk = np.concatenate([part for sound in sounds for part in (sound, silence(0.5))])
        heard = transcribed_words(recogniser.hear(talk).words)
        missed += [word for word in group if american(word) not in map(american, heard)]
    click.echo(f"{len(words) - len(missed)} of {len(words)} recognised; not: {', '.join(missed)}")


if __name__ == "__main__":
    main()
