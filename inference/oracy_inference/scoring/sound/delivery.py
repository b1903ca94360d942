"""How the voice sounds: its tune, its level, and the noise around it."""

from collections.abc import Iterator

import numpy as np

from oracy_inference.rows import level_db, runs
from oracy_inference.schema.report import Event, EventKind, Lane, Measure, Span, Speaker
from oracy_inference.schema.sound_tracks import VOICE_ROW_SECONDS, PitchTrack, VoiceTrack
from oracy_inference.scoring.sound.speech import SHORTEST_PAUSE_SECONDS, Speech, phrases, rows_in
from oracy_inference.scoring.timeline import lane, stretches

PASSAGE_SECONDS = 8.0
FEWEST_VOICED_ROWS = 100  # two seconds of voice
# Further than this from the median, the tracker has usually jumped an octave.
FURTHEST_SEMITONES = 10.0
FLAT_SEMITONES = 2.5
LIVELY_SEMITONES = 7.0

QUIET_DB = -45.0
VOWEL_ROWS = 21
USUAL_PERCENTILE = 65
QUIETER_THAN_USUAL_DB, SHORTEST_QUIET_SECONDS = 8.0, 1.8
FAINT_DB, SHORTEST_FAINT_SECONDS = 15.0, 0.8
QUIET_GAP_ROWS = 62  # a long pause
NOISY_BELOW_DB = 12.0
FEWEST_BACKGROUND_ROWS = 30
CLIPPED_SHARE = 0.02
SHORTEST_OTHERS_SECONDS = 1.0
OTHERS_GAP_SECONDS = 0.75
DEAD_DB = -85.0  # quieter than any room
SHORTEST_LOST_SECONDS = 5.0
FEWEST_LANE_ROWS = 7  # fewer are the tail of a word, which would draw a spike


def delivery_findings(speech: Speech, duration: float) -> Speaker:
    voice, pitch = speech.voice, speech.pitch
    level = level_db(voice.loudness_db[voice.speaking])
    spoken_db = np.where(voice.speaking, voice.loudness_db, np.nan)
    found = Speaker(
        measures={Measure.SPEECH_LEVEL_DB: round(level, 1)},
        events=[
            *_tune_events(speech),
            *_quiet_events(speech, level),
            *_clipping_events(voice),
            *_other_voice_events(voice),
            *_lost_sound_events(voice, duration),
        ],
        timeline={
            Lane.LOUDNESS: lane(voice.time, spoken_db, duration, fewest=FEWEST_LANE_ROWS),
            Lane.PITCH: lane(pitch.time, pitch.hertz, duration, fewest=FEWEST_LANE_ROWS),
        },
    )
    if (semitones := _pitch_range(pitch, slice(None))) is not None:
        found.measures[Measure.PITCH_RANGE_SEMITONES] = semitones
    background = voice.loudness_db[~voice.speaking]
    if len(background) >= FEWEST_BACKGROUND_ROWS:
        above_noise = round(level - float(np.median(background)), 1)
        found.measures[Measure.SIGNAL_TO_NOISE_DB] = above_noise
        if above_noise < NOISY_BELOW_DB:
            found.events.append(Event(speech.talk.start, speech.talk.end, EventKind.NOISY_SOUND))
    return found


def _pitch_range(pitch: PitchTrack, rows: slice) -> float | None:
    """Semitones from the 10th to the 90th percentile."""
    hertz = pitch.hertz[rows][~np.isnan(pitch.hertz[rows])]
    if len(hertz) < FEWEST_VOICED_ROWS:
        return None
    semitones = 12 * np.log2(hertz / np.percentile(hertz, 50, method="nearest"))
    low, high = np.percentile(semitones[np.abs(semitones) < FURTHEST_SEMITONES], [10, 90])
    return round(float(high - low), 1)


def _passages(speech: Speech) -> Iterator[Span]:
    """Whole bursts, gathered until they last `PASSAGE_SECONDS`."""
    start = None
    for burst in speech.bursts:
        start = burst.start if start is None else start
        if burst.end - start >= PASSAGE_SECONDS:
            yield Span(start, burst.end)
            start = None


def _tune_events(speech: Speech) -> Iterator[Event]:
    for passage in filter(speech.is_english, _passages(speech)):
        semitones = _pitch_range(speech.pitch, rows_in(speech.pitch.time, passage))
        if semitones is not None and not FLAT_SEMITONES < semitones < LIVELY_SEMITONES:
            kind = EventKind.FLAT_VOICE if semitones <= FLAT_SEMITONES else EventKind.LIVELY_VOICE
            yield Event(passage.start, passage.end, kind, {"semitones": semitones})


def _quiet_events(speech: Speech, usual_level: float) -> Iterator[Event]:
    """`drop` tells a voice that faded (dB under its usual level) from one quiet throughout."""
    if usual_level < QUIET_DB:
        longest = max(phrases(speech, split_at_pause=1.0), key=lambda phrase: phrase.seconds)
        yield Event(longest.start, longest.end, EventKind.QUIET_VOICE, {"drop": 0.0})
        return
    voice = speech.voice
    # The loudest vowel nearby, so that soft consonants do not count as a soft voice.
    padded = np.pad(voice.loudness_db, VOWEL_ROWS // 2, mode="edge")
    nearby_peak = np.lib.stride_tricks.sliding_window_view(padded, VOWEL_ROWS).max(axis=1)
    drops = np.percentile(nearby_peak[voice.speaking], USUAL_PERCENTILE) - nearby_peak
    for first, after in runs(~voice.speaking | (drops > QUIETER_THAN_USUAL_DB)):
        soft = first + np.flatnonzero(voice.speaking[first:after])
        for rows in np.split(soft, np.flatnonzero(np.diff(soft) > QUIET_GAP_ROWS) + 1):
            if (seconds := len(rows) * VOICE_ROW_SECONDS) < SHORTEST_FAINT_SECONDS:
                continue
            start, end = (round(float(time), 2) for time in voice.time[rows[[0, -1]]])
            drop = round(float(np.median(drops[rows])))
            event = Event(start, end, EventKind.QUIET_VOICE, {"drop": drop})
            # The end of a sentence often trails off, so a short stretch must follow a pause.
            is_phrase = (rows[0] - first) * VOICE_ROW_SECONDS >= SHORTEST_PAUSE_SECONDS
            is_faint = is_phrase and drop >= FAINT_DB and len(speech.words_in(event)) > 1
            if seconds >= SHORTEST_QUIET_SECONDS or is_faint:
                yield event


def _clipping_events(voice: VoiceTrack) -> Iterator[Event]:
    clipped = voice.speaking & (voice.quality < 1 - CLIPPED_SHARE)
    for span in stretches(voice.time, clipped, row_seconds=VOICE_ROW_SECONDS, bridge=1, shortest=2):
        yield Event(span.start, span.end, EventKind.CLIPPED_SOUND)


def _other_voice_events(voice: VoiceTrack) -> Iterator[Event]:
    for span in stretches(
        voice.time,
        voice.others,
        row_seconds=VOICE_ROW_SECONDS,
        bridge=OTHERS_GAP_SECONDS,
        shortest=SHORTEST_OTHERS_SECONDS,
    ):
        yield Event(span.start, span.end, EventKind.OTHER_VOICES)


def _lost_sound_events(voice: VoiceTrack, duration: float) -> Iterator[Event]:
    """Only at the end: in a pause, a noise gate gives the same dead silence."""
    last_sound = float(voice.time[(voice.loudness_db > DEAD_DB) | voice.speaking][-1])
    if duration - last_sound >= SHORTEST_LOST_SECONDS:
        yield Event(round(last_sound, 2), round(duration, 2), EventKind.SOUND_LOST)
