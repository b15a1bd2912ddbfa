import time


def eventually(condition, timeout=60):
    """Call `condition` until it returns something true without failing an assert; return that."""
    deadline, pause = time.monotonic() + timeout, 0.01
    while True:
        try:
            if result := condition():
                return result
            failure = AssertionError(f"after {timeout} s the condition still gave {result!r}")
        except AssertionError as error:
            failure = error
        if time.monotonic() > deadline:
            raise failure
        time.sleep(pause)
        pause = min(pause * 1.5, 0.25)
