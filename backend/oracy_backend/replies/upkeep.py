from oracy_backend.replies.models import Reply, ReplyKind
from oracy_backend.reports.selectors import current_report
from oracy_backend.speaking.models import Recording
from oracy_inference.schema.report import Moment, Span


def follow_moments(recording: Recording) -> None:
    """Keeps replies with their moments when the report changes, and keeps what people wrote."""
    replies = list(recording.replies.exclude(moment=""))
    if not (replies and (report := current_report(recording))):
        return
    moments = report.speakers[0].feedback
    keys = {moment.key for moment in moments}
    taken = {(reply.kind, reply.moment) for reply in replies}
    for reply in (reply for reply in replies if reply.moment not in keys):
        free = (each for each in moments if (reply.kind, each.key) not in taken)
        if moved := next((each for each in free if _is_about(reply, each)), None):
            reply.moment, reply.start, reply.end = moved.key, moved.start, moved.end
            reply.save()
            taken.add((reply.kind, moved.key))
        elif reply.estimate_id or not (
            reply.kind == ReplyKind.QUESTION or reply.text or reply.answer
        ):
            reply.delete()
        else:
            reply.kind = ReplyKind.QUESTION
            reply.save()


def _is_about(reply: Reply, moment: Moment) -> bool:
    was = Span(reply.start or 0, reply.end or 0)
    return moment.template == reply.template and moment.overlaps(was)
