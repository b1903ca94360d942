"""A sample school to look around in. Import this only after `django.setup()`."""

import wave
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

from oracy_backend.assignments.models import Task, TaskKind
from oracy_backend.assignments.services import set_task
from oracy_backend.feelings.policy import turn_emotion_on
from oracy_backend.schools import services
from oracy_backend.schools.models import Account, Person, Role, School
from oracy_backend.speaking import uploads
from oracy_backend.speaking.models import Recording
from oracy_backend.tenancy.scope import school_scope

READING = (
    "Every morning, a small boat leaves the island. It carries letters, bread and children to "
    "the town. When the wind is strong, the boat stays at home, and the children have their "
    "lessons in the old lighthouse. They like those days best of all."
)
# With a word replaced, one added and four skipped, to give the report something to mark.
SAMPLE_READING = (
    "Every morning, a small boat leaves the island.",
    "It carries letters, milk and children to the town.",
    "When the wind is very strong, the boat stays at home, and the children have their lessons.",
    "They like those days best of all.",
)


@dataclass(frozen=True)
class SignIn:
    role: str
    name: str
    password: str


def ensure_demo_school(
    passwords: dict[str, str], write_talk: Callable[[Path], None]
) -> list[SignIn]:
    """Create whatever is missing, and queue a talk and a reading.

    `passwords` has one for each role. They are set again at each start, so that the ones printed
    always work.
    """
    school = School.objects.filter(is_sample=True).first() or _create_school(passwords)
    with school_scope(school.id):
        # The first three people are the ones made here, whoever has been added since.
        people = Person.objects.select_related("account", "school").order_by("created_at")
        samples = dict(zip(Role.values, people, strict=False))
        for role, person in samples.items():
            if not person.account.check_password(passwords[role]):
                services.set_password(person.account, passwords[role])
        needs_recordings = not Recording.objects.exists()
        tasks = list(Task.objects.order_by("created_at")[:2])
    if needs_recordings:
        files = {"talk.mp4": write_talk, "reading.wav": _write_reading}
        for task, (name, write) in zip(tasks, files.items(), strict=False):
            _hand_in_sample(samples[Role.LEARNER], task, name, write)
    return [SignIn(role, person.sign_in_name, passwords[role]) for role, person in samples.items()]


def _create_school(passwords: dict[str, str]) -> School:
    """In one transaction, so that an interrupted start leaves nothing half made."""
    school = School(name="Sample School", country="GB", time_zone="Europe/London", is_sample=True)
    with school_scope(school.id):
        school.save()
        admin, teacher, learner = (_create_person(school, role, passwords[role]) for role in Role)
        turn_emotion_on(admin)
        school_class = services.create_class(
            admin, name="Sample class", teachers=[teacher], learners=[learner]
        )
        set_task(
            teacher,
            school_class,
            title="My favourite place",
            instructions="Where is it, and what do you do there? Speak for about 30 seconds. "
            "(The sample answer is a computer voice over a photograph.)",
            target_words="lake, island, quiet, every summer, peaceful, look forward to",
        )
        set_task(
            teacher,
            school_class,
            title="Read aloud: The island boat",
            instructions="Read the text clearly. Take a short breath at each full stop. "
            "(The sample reading is a computer voice.)",
            kind=TaskKind.READ_ALOUD,
            read_aloud_text=READING,
            attempt_limit=3,
        )
        set_task(
            teacher,
            school_class,
            title="Introduce yourself",
            instructions="Say who you are and what you like to do. Speak for about a minute.",
        )
    return school


def _create_person(school: School, role: Role, password: str) -> Person:
    name = f"sample-{role.value}"
    if Account.objects.filter(sign_in_name=name).exists():
        name = ""  # a real school has it, so one is generated
    return services.create_person(school, role, "Sample", role.value.title(), name, password)


def _write_reading(target: Path) -> None:
    # Heavy, and needed on one start only.
    from oracy_cli.sample_clip import Line, speak
    from oracy_inference.dialogue.voice import VOICE_RATE

    sound = speak([Line(sentence) for sentence in SAMPLE_READING])
    with wave.open(str(target), "wb") as file:
        file.setparams((1, 2, VOICE_RATE, 0, "NONE", ""))
        file.writeframes((sound * (2**15 - 1)).astype("int16").tobytes())


def _hand_in_sample(learner: Person, task: Task, name: str, write: Callable[[Path], None]) -> None:
    with TemporaryDirectory(prefix="oracy-") as folder:
        path = Path(folder, name)
        write(path)
        data = path.read_bytes()
    with school_scope(learner.school_id):
        upload = uploads.start_upload(learner, task, file_name=path.name, size=len(data))
    for offset in range(0, len(data), uploads.CHUNK_SIZE):
        uploads.store_chunk(learner, upload.id, offset, data[offset : offset + uploads.CHUNK_SIZE])
    with school_scope(learner.school_id):
        uploads.finish_upload(learner, upload.id, crc32=zlib.crc32(data))
