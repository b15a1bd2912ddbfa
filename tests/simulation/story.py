"""What happened in a run, in plain words, and a digest of all of it."""

import re
from contextlib import contextmanager
from hashlib import sha256

_ID = re.compile(r"[0-9a-f]{8}(-[0-9a-f]{4}){3}-[0-9a-f]{12}")
_listeners = []


class Breach(BaseException):
    """A promise is broken. It is no Exception, so that the services' own code cannot catch it."""

    def __init__(self, rule, detail):
        super().__init__(f"{rule}: {detail}")
        self.rule = rule


def require(condition, rule, detail):
    if condition:
        return
    if not _listeners:
        raise Breach(rule, detail)
    _listeners[-1](Breach(rule, detail))


@contextmanager
def carrying_on(listener):
    """Meanwhile a breach is told to `listener` and the run goes on, so that it hides no other."""
    _listeners.append(listener)
    try:
        yield
    finally:
        _listeners.pop()


class Story:
    def __init__(self, scheduler):
        self._scheduler = scheduler
        self._lines = []
        self._digest = sha256()
        self.names = {}

    def tell(self, text):
        self._lines.append((self._scheduler.now, text))
        self.note(text)

    @property
    def silence(self):
        """Seconds since anything worth telling."""
        return self._scheduler.now - self._lines[-1][0] if self._lines else 0

    def note(self, text):
        """For the digest alone."""
        self._digest.update(f"{self._scheduler.now} {text}".encode())

    def in_words(self, text):
        return _ID.sub(lambda id_: self.names.get(id_[0], f"…{id_[0][-4:]}"), text)

    @property
    def lines(self):
        return [
            f"{at // 3600:3.0f}:{at // 60 % 60:02.0f}:{at % 60:06.3f}  {self.in_words(text)}"
            for at, text in self._lines
        ]

    @property
    def digest(self):
        return self._digest.hexdigest()
