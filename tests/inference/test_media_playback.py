import base64
import shutil

import av
import cv2
import numpy as np
import pytest
from playwright.sync_api import sync_playwright

from oracy_inference.media.cutting import cut
from oracy_inference.media.frames import decode_frames
from oracy_inference.media.playback import MIME_TYPES, make_playable, playable_suffix
from oracy_inference.media.probe import probe
from oracy_inference.schema.media import PictureSegment
from tests.inference import clips
from tests.inference.clips import write_clip, write_kind

SEEK_THEN_PLAY = """async ([name, time]) => {
    const video = Object.assign(document.createElement("video"), {src: name, muted: true});
    document.body.replaceChildren(video);
    const next = (event) => new Promise((resolve, reject) => {
        video.addEventListener(event, resolve);
        video.onerror = () => reject(new Error(`${name}: ${video.error.message}`));
        setTimeout(() => reject(new Error(`${name}: no ${event} event`)), 30000);
    });
    // Just after "seeked" the old picture may still be on show.
    const painted = () => new Promise((resolve) => {
        video.requestVideoFrameCallback(resolve);
        setTimeout(resolve, 5000);
    });
    const firstPaint = painted();
    await next("loadeddata");
    if (video.videoWidth) await firstPaint;
    const duration = video.duration;
    video.currentTime = time;
    await Promise.all([next("seeked"), video.videoWidth && painted()]);
    const reached = video.currentTime;
    const canvas = Object.assign(document.createElement("canvas"), {width: 192, height: 96});
    canvas.getContext("2d").drawImage(video, 0, 0, 192, 96);
    video.currentTime = Math.max(0, duration - 0.15);
    await Promise.all([next("ended"), video.play()]);
    const heard = video.webkitAudioDecodedByteCount > 0;
    const shape = video.videoWidth && video.videoWidth / video.videoHeight;
    return {duration, reached, heard, shape, picture: canvas.toDataURL().split(",")[1]};
}"""

RECORD = """async (mimeType) => {
    const video = mimeType.startsWith("video");
    const stream = await navigator.mediaDevices.getUserMedia({video, audio: true});
    const recorder = new MediaRecorder(stream, {mimeType});
    const chunks = [];
    recorder.ondataavailable = (event) => chunks.push(event.data);
    await new Promise((onstart, onerror) => Object.assign(recorder, {onstart, onerror}).start(300));
    await new Promise((resolve) => setTimeout(resolve, 1500));
    await new Promise((resolve) => { recorder.onstop = resolve; recorder.stop(); });
    stream.getTracks().forEach((track) => track.stop());
    return new Uint8Array(await new Blob(chunks).arrayBuffer()).toBase64();
}"""


@pytest.fixture(scope="module")
def page(tmp_path_factory):
    index = tmp_path_factory.mktemp("player") / "index.html"
    index.write_text("<!doctype html><title>Player</title>")
    flags = [
        "--allow-file-access-from-files",
        "--use-fake-ui-for-media-stream",
        "--use-fake-device-for-media-stream",
    ]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=flags)
        page = browser.new_page()
        page.goto(index.as_uri())
        yield page
        browser.close()


def rendition_of(path, folder):
    info = probe(path)
    target = folder / f"{path.name}-playable{playable_suffix(path, info)}"
    assert make_playable(path, info, target) == MIME_TYPES[target.suffix]
    return target


def analysed_near(path, info, time):
    """The pictures that analysis sees within about a frame of `time`."""
    for segment in cut(path, info):
        if isinstance(segment, PictureSegment) and segment.end > time - 0.04:
            for frame in decode_frames(segment, 50):
                if frame.time > time + 0.04:
                    return
                if frame.time >= time - 0.04:
                    yield cv2.resize(frame.rgb(400), (192, 96))


def assert_plays(page, path, folder):
    info = probe(path)
    picture = info.picture
    time = picture.start + min(2.5, 0.6 * (picture.end - picture.start)) if picture else 0.5
    seen = page.evaluate(SEEK_THEN_PLAY, [rendition_of(path, folder).as_uri(), time])

    assert seen["duration"] == pytest.approx(info.duration, abs=0.1), path.name
    assert seen["reached"] == pytest.approx(time, abs=0.01), path.name
    assert seen["heard"] == bool(info.sound), path.name
    assert seen["shape"] == pytest.approx(
        picture.width / picture.height if picture else 0, rel=0.02
    )
    if picture:
        png = np.frombuffer(base64.b64decode(seen["picture"]), np.uint8)
        shown = cv2.imdecode(png, cv2.IMREAD_COLOR_RGB).astype(int)
        errors = [np.abs(shown - rgb).mean() for rgb in analysed_near(path, info, time)]
        assert min(errors) < 8, path.name


@pytest.mark.parametrize("kind", clips.KINDS)
def test_chromium_plays_and_seeks_each_kind(page, tmp_path, kind):
    assert_plays(page, write_kind(tmp_path, kind), tmp_path)


ODD_CLIPS = {
    "rotated": {"prepare_video": lambda stream: stream.set_display_rotation(90)},
    "mirrored": {"prepare_video": lambda stream: stream.set_display_rotation(90, hflip=True)},
    "edited": {"times": np.arange(30) / 10 - 1},
    "late clock": {"times": 10 + np.arange(20) / 10, "sound_time": lambda time: time + 10},
    "late picture": {"times": 1 + np.arange(10) / 10},
    "late sound": {"sound_time": lambda time: time + 1},
    "gap in the sound": {"sound_time": lambda time: None if 0.5 < time < 1.5 else time},
    "uneven frames": {"times": [0, 0.03, 0.06, 0.9, 1, 1.03, 1.06, 2.5, 2.53], "audio": None},
    "surround": {"samples": np.tile(clips.tone(2), (6, 1))},
}


@pytest.mark.parametrize("oddity", ODD_CLIPS)
def test_the_player_shows_what_analysis_saw(page, tmp_path, oddity):
    assert_plays(page, write_clip(tmp_path / "a.mp4", **ODD_CLIPS[oddity]), tmp_path)


@pytest.mark.parametrize(
    "mime_type", ["video/webm;codecs=vp8", "video/webm;codecs=vp9", "video/mp4", "audio/webm"]
)
def test_what_chromium_records_is_accepted_and_plays(page, tmp_path, mime_type):
    (tmp_path / "recording").write_bytes(base64.b64decode(page.evaluate(RECORD, mime_type)))
    assert_plays(page, tmp_path / "recording", tmp_path)


def test_chromium_plays_and_seeks_real_recordings(page, data_folder, tmp_path):
    for path, _ in clips.labelled_recordings(data_folder):
        assert_plays(page, path, tmp_path)


def packets_of(path, kind):
    with av.open(str(path)) as container:
        return [bytes(packet) for packet in container.demux(**{kind: 0}) if packet.size]


@pytest.mark.parametrize(
    ("kind", "suffix", "copied"),
    [
        ("index-last.mp4", ".mp4", {"video", "audio"}),
        ("browser.webm", ".webm", {"video", "audio"}),
        ("browser-h264.webm", ".mp4", {"video"}),
        ("stream.flv", ".mp4", {"video", "audio"}),
        ("open-gop.mp4", ".mp4", {"audio"}),
        ("hevc.mov", ".mp4", {"audio"}),
        ("ten-bit.mp4", ".mp4", {"audio"}),
        ("windows.wmv", ".mp4", set()),
    ],
)
def test_streams_are_copied_where_that_is_enough(tmp_path, kind, suffix, copied):
    path = write_kind(tmp_path, kind)
    rendition = rendition_of(path, tmp_path)
    same = {k for k in ("video", "audio") if packets_of(path, k) == packets_of(rendition, k)}
    assert (rendition.suffix, same) == (suffix, copied)


def test_the_index_comes_first_and_tags_are_dropped(tmp_path):
    path = write_clip(tmp_path / "a.mov", tags={"location": "+12.3456+065.4321/", "title": "Home"})
    data = rendition_of(path, tmp_path).read_bytes()
    assert data.index(b"moov") < data.index(b"mdat")
    for secret in (b"12.3456", b"Home"):
        assert secret in path.read_bytes()
        assert secret not in data
    assert b"loci" not in data


def test_a_large_fast_picture_is_encoded_at_720p_and_30_frames(tmp_path):
    path = write_clip(tmp_path / "a.mov", 0.2, video="mpeg4", fps=60, size=(1080, 1920))
    rendition = rendition_of(path, tmp_path)
    picture = probe(rendition).picture
    assert (picture.codec, picture.width, picture.height) == ("h264", 720, 1280)
    assert len(packets_of(rendition, "video")) == 6


def test_a_picture_that_changes_shape_gets_borders(tmp_path):
    with av.open(str(rendition_of(clips.write_joined_clip(tmp_path), tmp_path))) as container:
        last = list(container.decode(video=0))[-1].to_ndarray(format="rgb24")
    assert last.shape == (96, 192, 3)
    assert last[:, :56].max() < 20
    assert clips.number_in(last[:, 60:132]) == 89
