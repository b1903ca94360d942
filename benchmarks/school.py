"""A running `oracy up --demo`, used through its API as a teacher and a learner would."""

import time
import zlib
from pathlib import Path
from typing import Any

import httpx

from tests.cli.launch import Up

POLL_SECONDS = 0.1
LONGEST_WAIT_SECONDS = 1800


class School:
    def __init__(self, up: Up) -> None:
        self._teacher, self._learner = (_signed_in(up, role) for role in ("teacher", "learner"))
        for demo in _call(self._learner, "GET", "recordings/")["results"]:
            self._wait_for(demo["id"], "playback_state")
            self._wait_for(demo["id"], "stage")

    def set_task(self, title: str) -> str:
        school_class = _call(self._teacher, "GET", "classes/")["results"][0]["id"]
        task = {"school_class": school_class, "title": title, "instructions": "Talk."}
        return str(_call(self._teacher, "POST", "tasks/", json=task)["id"])

    def upload_and_read_report(self, task: str, clip: Path) -> None:
        declared = {"task": task, "file_name": clip.name, "size": clip.stat().st_size}
        upload, crc32 = _call(self._learner, "POST", "uploads/", json=declared), 0
        address = f"uploads/{upload['id']}"
        with clip.open("rb") as file:
            while chunk := file.read(upload["chunk_size"]):
                place = f"{address}/chunks/{upload['received']}/"
                upload = _call(self._learner, "PUT", place, content=chunk)
                crc32 = zlib.crc32(chunk, crc32)
        recording = _call(self._learner, "POST", f"{address}/finish/", json={"crc32": crc32})["id"]
        self._wait_for(recording, "stage")
        _call(self._learner, "GET", f"recordings/{recording}/report/")

    def _wait_for(self, recording: str, field: str) -> None:
        deadline = time.monotonic() + LONGEST_WAIT_SECONDS
        while (state := _call(self._learner, "GET", f"recordings/{recording}/")[field]) != "ready":
            if state in ("refused", "failed") or time.monotonic() > deadline:
                raise RuntimeError(f"The recording's {field} ended as {state}")
            time.sleep(POLL_SECONDS)


def _signed_in(up: Up, role: str) -> httpx.Client:
    api = httpx.Client(base_url=f"{up.url}/api/v1/", timeout=60, trust_env=False)
    person = up.sign_ins[role]
    credentials = {"sign_in_name": person.name, "password": person.password}
    api.headers["Authorization"] = (
        "Bearer " + _call(api, "POST", "token/", json=credentials)["token"]
    )
    return api


def _call(api: httpx.Client, method: str, address: str, **options: Any) -> Any:
    return api.request(method, address, **options).raise_for_status().json()
