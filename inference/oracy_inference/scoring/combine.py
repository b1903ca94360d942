from msgspec.structs import asdict

from oracy_inference.schema.report import Speaker


def combine(*parts: Speaker) -> Speaker:
    """One speaker's findings, from parts that each cover their own topics."""
    whole = Speaker()
    for part in parts:
        for name, value in asdict(part).items():
            if isinstance(value, dict):
                getattr(whole, name).update(value)
            elif isinstance(value, list):
                getattr(whole, name).extend(value)
            elif value is not None:
                setattr(whole, name, value)
    whole.events.sort(key=lambda event: event.start)
    return whole
