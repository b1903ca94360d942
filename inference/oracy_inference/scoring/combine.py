from oracy_inference.schema.report import Speaker


def combine(*parts: Speaker) -> Speaker:
    """One speaker's findings, from parts that each cover their own topics."""
    whole = Speaker()
    for part in parts:
        whole.coverage |= part.coverage
        whole.turns += part.turns
        whole.words += part.words
        whole.pauses += part.pauses
        whole.measures |= part.measures
        whole.events += part.events
        whole.timeline |= part.timeline
        whole.not_measured |= part.not_measured
    whole.events.sort(key=lambda event: event.start)
    return whole
