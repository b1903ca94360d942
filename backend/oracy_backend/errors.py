"""Errors that services raise, beside Django's ValidationError, PermissionDenied and Http404."""


class ConflictError(Exception):
    """The request is well formed, but the state of things does not allow it."""

    def __init__(self, code: str, message: str, **details: int) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.details = details
