"""An accepted correction makes the report again, with the real models behind TorchServe."""

from scipy.io import wavfile

from oracy_backend.jobs.leases import MAX_TRIES
from oracy_cli.sample_clip import VOICE_RATE, Line, speak
from oracy_inference.client import InferenceClient, InferenceFailedError
from tests.backend.school import problem
from tests.backend.test_transcript_corrections import Transcript
from tests.workers.rounds import read, run_all, run_round

SAID = ["Every morning he walks to the market.", "His friends are always waiting there."]
TYPED = ["Every morning he works at the market.", "His French friends are always waiting there."]


def words(report):
    return " ".join(word["text"] for word in report["speakers"][0]["words"])


def test_corrections_reach_the_report_through_a_failure_and_a_race(
    school, torchserve, tmp_path, monkeypatch
):
    wavfile.write(tmp_path / "talk.wav", VOICE_RATE, speak([Line(line) for line in SAID]))
    school.admin.http.put("school/emotion/").raise_for_status()
    task = school.set_task(attempt_limit=1)
    recording = school.learner.http.hand_in(task, (tmp_path / "talk.wav").read_bytes())
    run_all()
    transcript = Transcript(school, recording)
    old, score = transcript.get("report"), InferenceClient.score
    first, second = (
        transcript.correct(school.learner, text, number).json() for number, text in enumerate(TYPED)
    )

    def fail(*arguments):
        raise InferenceFailedError("on purpose")

    monkeypatch.setattr(InferenceClient, "score", fail)
    transcript.decide("accept", first).raise_for_status()
    for _ in range(MAX_TRIES):
        run_round()
    assert (read(school, recording)["stage"], transcript.get("report")) == ("ready", old)
    assert transcript.get("rescoring")["state"] == "failed"

    def accept_meanwhile(*arguments):
        monkeypatch.setattr(InferenceClient, "score", score)
        transcript.decide("accept", second).raise_for_status()
        return score(*arguments)

    monkeypatch.setattr(InferenceClient, "score", accept_meanwhile)
    school.teacher.http.post(f"{transcript.path}rescoring/").raise_for_status()
    run_all()
    new = transcript.get("report")
    assert words(old) != words(new) == " ".join(TYPED)
    (before,), (after,) = old["speakers"], new["speakers"]
    assert transcript.get("rescoring") == {
        "state": "done",
        "report_number": 2,
        "overall_before": before["scores"]["overall"],
        "overall": after["scores"]["overall"],
    }
    assert "emotion" in new["models"]
    assert (new["models"], after["states"]) == (old["models"], before["states"])
    assert problem(school.learner.http.declare(task, 1)) == (409, "no_attempts_left")
