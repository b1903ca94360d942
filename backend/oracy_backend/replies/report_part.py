"""What the templates in `replies/` show on a recording's page."""

from dataclasses import dataclass
from difflib import SequenceMatcher

from oracy_backend.feelings.access import can_answer, can_correct
from oracy_backend.replies.models import Reply, ReplyKind
from oracy_backend.replies.selectors import rescoring_of
from oracy_backend.schools.models import Person
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.report import Moment, Report

# A longer list is read once the page has loaded.
MOST_SENT_WITH_PAGE = 4

Pieces = list[tuple[str, bool]]


@dataclass(frozen=True)
class Thread:
    reply: Reply
    moment: Moment | None  # from the report as it is now

    @property
    def difference(self) -> tuple[Pieces, Pieces]:
        return difference(self.reply.heard, self.reply.text)


def difference(heard: str, said: str) -> tuple[Pieces, Pieces]:
    """Each text in runs of words, with whether the other text differs there."""
    old, new = heard.split(), said.split()
    runs = SequenceMatcher(None, old, new, autojunk=False).get_opcodes()
    return (
        [(" ".join(old[a:b]), change != "equal") for change, a, b, _, _ in runs if a < b],
        [(" ".join(new[a:b]), change != "equal") for change, _, _, a, b in runs if a < b],
    )


def report_part(viewer: Person, recording: Recording, report: Report) -> dict[str, object]:
    moments = {moment.key: moment for moment in report.speakers[0].feedback}
    replies = list(recording.replies.select_related("settled_by"))
    threads = [Thread(reply, moments.get(reply.moment)) for reply in replies]
    decided = [each for each in threads if each.reply.is_correction and not each.reply.is_waiting]
    marks = list(recording.teacher_marks.all()) if can_correct(viewer, recording) else []
    disputes = [reply for reply in replies if reply.kind == ReplyKind.DISPUTE]
    rescoring = rescoring_of(recording)
    return {
        **roles(viewer, recording),
        "reply_threads": [t for t in threads if t.reply.is_waiting or not t.reply.is_correction],
        "reply_decided": decided,
        "reply_marks": marks,
        "reply_disputes": disputes,
        "reply_disputed_keys": {dispute.moment for dispute in disputes},
        "reply_waiting_corrections": [r for r in replies if r.is_correction and r.is_waiting],
        "reply_list_is_long": len(replies) + len(marks) > MOST_SENT_WITH_PAGE,
        "reply_rescoring": rescoring,
        "reply_shown_report": rescoring.report_number,
    }


def roles(viewer: Person, recording: Recording) -> dict[str, object]:
    return {
        "reply_as_learner": can_answer(viewer, recording),
        "reply_as_teacher": can_correct(viewer, recording),
    }
