"""How one process is started.

The supervisor runs this file as a script, which turns into the program that a JSON file describes.
So no path or secret has to survive the quoting rules of the supervisor's own configuration.
It imports only the standard library, to keep restarts quick.
"""

import json
import os
import pwd
import sys
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path


@dataclass(frozen=True)
class Program:
    command: list[str]
    folder: str
    environment: dict[str, str] = field(default_factory=dict)
    user: str | None = None
    # By how much its sleeps may overrun.
    timer_slack_ns: int | None = None

    def replace_this_process(self) -> None:
        if self.timer_slack_ns:
            with suppress(OSError):  # Only Linux has it.
                Path("/proc/self/timerslack_ns").write_text(str(self.timer_slack_ns))
        # In this order, because the user may have no right to the folders above this one.
        os.chdir(self.folder)
        if self.user:
            account = pwd.getpwnam(self.user)
            os.setgroups([])
            os.setgid(account.pw_gid)
            os.setuid(account.pw_uid)
        os.execve(self.command[0], self.command, self.environment)


if __name__ == "__main__":
    description = Path(sys.argv[1])
    description.with_suffix(".pid").write_text(str(os.getpid()))
    Program(**json.loads(description.read_bytes())).replace_this_process()
