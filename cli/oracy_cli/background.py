import threading
from collections.abc import Callable
from concurrent.futures import Future


def in_background(call: Callable[[], object]) -> Future[None]:
    """For a call that may hang or run long: an executor would wait for it at exit."""
    future: Future[None] = Future()

    def run() -> None:
        try:
            call()
        except Exception as error:
            future.set_exception(error)
        else:
            future.set_result(None)

    threading.Thread(target=run, daemon=True).start()
    return future
