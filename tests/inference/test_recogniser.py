"""The real clips are train clips whose language Whisper's first guess does not settle."""

import numpy as np
import pytest

from oracy_inference.perception.sound.recogniser import Recogniser
from oracy_inference.perception.sound.transcript import transcribe
from oracy_inference.perception.sound.voice import as_rows, track_voice
from oracy_inference.pretrained.recogniser import SETTING
from oracy_inference.schema.media import SAMPLE_RATE
from oracy_inference.training.data import read_sound


def test_a_full_window_padded_to_whole_rows_is_heard(sample_clip):
    waveform = as_rows(np.resize(read_sound(sample_clip), 30 * SAMPLE_RATE)).ravel()
    assert len(waveform) > 30 * SAMPLE_RATE
    assert "lake" in [word.text for word in Recogniser().hear(waveform).words]


@pytest.fixture
def hear(data_folder, monkeypatch):
    def transcript(size, file):
        monkeypatch.setenv(SETTING, size)
        rows = as_rows(read_sound(data_folder / file))
        return transcribe(rows, track_voice(rows, 0.0), Recogniser())

    return transcript


@pytest.mark.parametrize(
    ("size", "file"),
    [("base", "9617/096170015"), ("tiny", "9604/096040015"), ("tiny", "9626/096260022")],
)
def test_a_weak_reader_is_not_taken_for_another_language(hear, size, file):
    heard = hear(size, f"speechocean762/audio/{file}.opus")
    assert heard.words
    assert not heard.other_language


def test_a_short_german_sentence_is_refused_at_the_second_look(hear):
    heard = hear("tiny", "emodb/audio/16a02Wb.opus")
    assert heard.other_language
    assert not heard.words
