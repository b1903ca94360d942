"""A small school, and HTTP clients signed in as its people."""

import zlib
from functools import cached_property
from uuid import uuid4

import httpx
from msgspec.structs import replace
from websockets.sync.client import connect

from oracy_backend import storage
from oracy_backend.assignments.services import set_task
from oracy_backend.feelings.estimates import keep_estimate
from oracy_backend.schools import services
from oracy_backend.schools.models import Role, School
from oracy_backend.speaking import analysis
from oracy_backend.speaking.models import Recording
from oracy_backend.speaking.uploads import MIN_CHUNK_SIZE
from oracy_backend.tenancy.scope import school_scope
from oracy_backend.web.sessions import start_token_session
from oracy_inference.schema.estimate import Baseline
from oracy_inference.schema.media import MediaInfo, SoundInfo
from oracy_inference.schema.report import Event, Report, Speaker
from tests.frontend.reports import ESTIMATE

PASSWORD = "sample-password-for-tests"
SOUND_ONLY = MediaInfo(duration=1, picture=None, sound=SoundInfo("aac", 48_000))
REPORT = Report(duration=1.0, has_picture=False, has_sound=True, models={}, speakers=[Speaker()])
BASELINE = Baseline("sample", {})


def report_with(*kinds, **findings):
    events = [Event(0, 1, kind) for kind in kinds]
    return replace(REPORT, speakers=[Speaker(events=events, **findings)])


class Site:
    def __init__(self, url, log):
        self.url, self.log, self._clients = url, log, []

    def client(self, token=None):
        """Relative addresses are under /api/v1/."""
        self._clients.append(Client(self.url, token))
        return self._clients[-1]

    def sign_in(self, name, password):
        return self.client().post("token/", json={"sign_in_name": name, "password": password})

    def close_clients(self):
        while self._clients:
            self._clients.pop().close()


class Client(httpx.Client):
    def __init__(self, site_url, token):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        super().__init__(
            base_url=f"{site_url}/api/v1/",
            headers=headers,
            timeout=60,
            trust_env=False,
            verify=False,  # plain HTTP: loading certificates would only take time
        )
        self.site_url, self.token = site_url, token

    def request(self, method, url, **options):
        return super().request(method, self.site_url + url if url[0] == "/" else url, **options)

    def socket(self, path, origin=None):
        return connect(
            self.site_url.replace("http", "ws") + path,
            origin=origin or self.site_url,
            additional_headers={"Cookie": f"sessionid={self.token}"} if self.token else {},
            proxy=None,
        )

    def declare(self, task, size, file_name="answer.mp4"):
        body = {"task": str(task.id), "file_name": file_name, "size": size}
        return self.post("uploads/", json=body)

    def put_chunk(self, upload_id, offset, data):
        return self.put(f"uploads/{upload_id}/chunks/{offset}/", content=data)

    def finish(self, upload_id, data):
        return self.post(f"uploads/{upload_id}/finish/", json={"crc32": zlib.crc32(data)})

    def send_file(self, task, data):
        """Everything but finishing. Returns the upload's id."""
        upload_id = self.declare(task, len(data)).raise_for_status().json()["id"]
        size = max(MIN_CHUNK_SIZE, len(data) // 3)
        for offset in range(0, len(data), size):
            self.put_chunk(upload_id, offset, data[offset : offset + size]).raise_for_status()
        return upload_id

    def hand_in(self, task, data=b"not analysed"):
        return self.finish(self.send_file(task, data), data).raise_for_status().json()


class Member:
    def __init__(self, school, role):
        self.site = school.site
        self.person = services.create_person(
            school.row, role, "Sample", role.title(), uuid4().hex, PASSWORD
        )
        self.id = str(self.person.id)

    @cached_property
    def http(self):
        return self.site.client(start_token_session(self.person.account).session_key)


class TestSchool:
    """A class with a teacher, two learners and a task; and another class with its own two."""

    __test__ = False

    def __init__(self, site):
        self.site = site
        self.row = School.objects.create(name="Sample", country="JP", time_zone="Asia/Tokyo")
        with self.scope():
            self.admin = Member(self, Role.ADMIN)
            self.teacher, self.other_teacher = (Member(self, Role.TEACHER) for _ in range(2))
            self.learner, self.classmate, self.other_learner = (
                Member(self, Role.LEARNER) for _ in range(3)
            )
            self.school_class = self._class("A", self.teacher, self.learner, self.classmate)
            self.other_class = self._class("B", self.other_teacher, self.other_learner)
        self.task = self.set_task()

    def scope(self):
        return school_scope(self.row.id)

    def set_task(self, **fields):
        with self.scope():
            return set_task(
                self.teacher.person, self.school_class, title="Talk", allow_duplicate=True, **fields
            )

    def stored_keys(self, under=""):
        return storage.list_keys(f"schools/{self.row.id}/{under}")

    def finished_recording(self, playback=b"0123456789", report=REPORT):
        """Handed in over HTTP, then given a report and a playable copy with no analysis."""
        recording_id = self.learner.http.hand_in(self.task)["id"]
        key = f"schools/{self.row.id}/recordings/{recording_id}/playback.mp4"
        storage.put_bytes(key, playback)
        with self.scope():
            recording = Recording.objects.get(id=recording_id)
            analysis.accept(recording, SOUND_ONLY)
            analysis.finish_report(recording, report)
            analysis.finish_playback(recording, key, "video/mp4", len(playback))
        return self.learner.http.get(f"recordings/{recording_id}/").json()

    def estimated_recording(self, estimate=ESTIMATE, report=REPORT, **options):
        """As `finished_recording`, with emotion turned on."""
        self.admin.http.put("school/emotion/").raise_for_status()
        recording = self.finished_recording(report=report, **options)
        with self.scope():
            keep_estimate(Recording.objects.get(id=recording["id"]), estimate, BASELINE)
        return recording

    def _class(self, name, teacher, *learners):
        return services.create_class(
            self.admin.person,
            name=name,
            teachers=[teacher.person],
            learners=[learner.person for learner in learners],
        )


def problem(response):
    return response.status_code, response.json()["error"]["code"]


def invalid_fields(response):
    assert problem(response) == (400, "invalid")
    return set(response.json()["error"]["fields"])
