"""The alternative to Oracy: MediaPipe Holistic on every third frame, then faster-whisper.

Runs in an environment of its own, as `peer_script.py CLIP WHISPER_FOLDER`.
"""

import sys

import cv2
import mediapipe
from faster_whisper import WhisperModel

clip, whisper_folder = sys.argv[1:]

capture = cv2.VideoCapture(clip)
frames = faces = 0
with mediapipe.solutions.holistic.Holistic() as holistic:
    while capture.grab():
        if frames % 3 == 0:
            found = holistic.process(cv2.cvtColor(capture.retrieve()[1], cv2.COLOR_BGR2RGB))
            faces += found.face_landmarks is not None
        frames += 1

whisper = WhisperModel(whisper_folder, device="cpu", compute_type="int8")
segments, _ = whisper.transcribe(clip, word_timestamps=True)
words = [word for segment in segments for word in segment.words]
print(f"{frames} frames, {faces} faces, {len(words)} words")
