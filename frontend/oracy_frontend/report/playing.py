"""What plays when a moment is chosen. Its own span may be one word, or only a silence."""

from oracy_inference.schema.report import Moment, Span

LEAD_IN_SECONDS = 1
LEAST_SECONDS = 4
SENTENCE_REACH_SECONDS = 5


def played_span(moment: Moment) -> Span:
    start, end = max(0.0, moment.start - LEAD_IN_SECONDS), moment.end
    if sentence := moment.sentence:
        if moment.start - sentence.start <= SENTENCE_REACH_SECONDS:
            start = min(start, sentence.start)
        if sentence.end - moment.end <= SENTENCE_REACH_SECONDS:
            end = max(end, sentence.end)
    return Span(start, max(end, start + LEAST_SECONDS))
