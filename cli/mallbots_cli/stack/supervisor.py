"""The supervisord of one stack, which keeps its components running."""

import hashlib
import json
import os
import subprocess
import sys
from collections.abc import Iterable
from contextlib import closing, suppress
from dataclasses import asdict, dataclass
from http.client import HTTPConnection, HTTPException
from pathlib import Path
from threading import Thread
from typing import Any
from xmlrpc.client import Fault, ProtocolError, ServerProxy, Transport

import psutil

from mallbots_chassis.local.ports import is_free
from mallbots_cli.failure import Failure
from mallbots_cli.private_files import write_private
from mallbots_cli.stack import components, logs, program
from mallbots_cli.stack.home import Home, State
from mallbots_cli.waiting import wait_until

# Supervisor's fault codes for asking what is so already.
ALREADY_STARTED, NOT_RUNNING = 60, 70

DAEMON = """\
[supervisord]
nodaemon = true
silent = true
logfile = logs/supervisor.log
logfile_maxbytes = 5MB
logfile_backups = 1
pidfile = run/supervisor.pid
childlogdir = logs

; Not a Unix socket, whose path may be only about 100 bytes long.
[inet_http_server]
port = 127.0.0.1:{port}
username = mallbots
password = {{SHA}}{password_hash}

[rpcinterface:supervisor]
supervisor.rpcinterface_factory = supervisor.rpcinterface:make_main_rpcinterface
"""
COMPONENT = """
[program:{name}]
command = /bin/sh -c 'exec "$PYTHON" -I -S "$LAUNCHER" run/{name}.json'
autostart = false
autorestart = true
; Otherwise a component that dies young is started later and later, and at last given up.
startsecs = 0
startretries = 1000000
stopsignal = {signal}
stopwaitsecs = {patience}
redirect_stderr = true
stdout_logfile = logs/{name}.log
stdout_logfile_maxbytes = 20MB
stdout_logfile_backups = 1
"""


@dataclass(frozen=True)
class Process:
    state: str
    pid: int | None
    last_exit: int = 0


class Supervisor:
    def __init__(self, home: Home, state: State) -> None:
        self._home = home
        self._state = state

    @property
    def running(self) -> bool:
        """Whether ours answers. Another stack's may have the port, and refuses the password."""
        try:
            return bool(self._rpc().getState()["statename"] == "RUNNING")
        except (OSError, HTTPException, Fault, ProtocolError):
            return False

    def launch(self) -> bool:
        """Start it in the background. False if another stack was quicker to take the port."""
        write_private(self._home.folder / "run" / "supervisor.conf", self._configuration())
        log = self._home.log("supervisor")
        with log.open("ab") as output:
            daemon = subprocess.Popen(
                [sys.executable, "-m", "supervisor.supervisord", "-c", "run/supervisor.conf"],
                cwd=self._home.folder,
                env={**os.environ, "PYTHON": sys.executable, "LAUNCHER": program.__file__},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output,
                start_new_session=True,
                umask=0o077,
            )
        # Collects its exit status, in case this process outlives it.
        Thread(target=daemon.wait, daemon=True).start()
        wait_until(lambda: daemon.returncode is not None or self.running, 60)
        if self.running:
            return True
        if is_free(self._state.supervisor_port):
            raise Failure(f"the supervisor did not start\n{logs.ending(log)}")
        return False

    def define(self, name: str, description: program.Program) -> None:
        write_private(self._home.program(name), json.dumps(asdict(description), indent=2))

    def processes(self) -> dict[str, Process]:
        processes = self._processes()
        if new := self._not_among(processes):
            raise Failure(f"the running stack is older than {', '.join(new)}: run `mallbots up`")
        return processes

    @property
    def lacks_components(self) -> bool:
        """Whether an older release started it, with fewer components than today's."""
        return bool(self._not_among(self._processes()))

    def pids(self) -> dict[str, int]:
        return {name: process.pid for name, process in self._processes().items() if process.pid}

    def start(self, name: str) -> None:
        wait_until(lambda: self.processes()[name].state != "stopping", 60)
        self._ask("startProcess", name, harmless=ALREADY_STARTED)

    def stop(self, names: Iterable[str]) -> None:
        running = set(names)
        pids = [pid for name, pid in self.pids().items() if name in running]
        families = [process for pid in pids for process in _family(pid)]
        _resume(families)  # A frozen process would not act on the signal to stop.

        # Asks each time round, because a process between two restarts counts as not running.
        def all_stopped() -> bool:
            processes = self._processes()
            running.difference_update(n for n, p in processes.items() if p.state == "stopped")
            for name in running:
                if processes[name].state != "stopping":
                    self._ask("stopProcess", name, harmless=NOT_RUNNING)
            return not running

        if not wait_until(all_stopped, 60):
            raise Failure(f"{', '.join(sorted(running))} did not stop")
        # Postgres waits for Debezium to confirm the last of the WAL. If the supervisor tires of
        # that, it kills only the parent, and the WAL sender would keep the next one from starting.
        _kill(families)

    def kill(self, name: str) -> None:
        pid = self._pid(name)
        _kill(_family(pid))
        wait_until(lambda: self.processes()[name].pid != pid, 60)

    def freeze(self, name: str) -> None:
        pid = self._pid(name)
        # Twice, because Postgres may start a backend after its children were listed.
        for _ in range(2):
            for process in _family(pid):
                with suppress(psutil.NoSuchProcess):
                    process.suspend()

    def thaw(self, name: str) -> None:
        if pid := self.processes()[name].pid:
            _resume(_family(pid))

    def shut_down(self) -> None:
        if self.running:
            for tier in components.tiers(self._state):
                self.stop(self._processes().keys() & tier)
            self.stop(self._processes())  # An older version may have started others.
            self._rpc().shutdown()
            wait_until(lambda: not (self._home.folder / "run" / "supervisor.pid").exists(), 60)
        self.kill_orphans()

    def kill_orphans(self) -> None:
        """End what is left after the supervisor itself was killed."""
        for record in (self._home.folder / "run").glob("*.pid"):
            with suppress(psutil.Error, ValueError):
                process = psutil.Process(int(record.read_text()))
                # The number may be in use again, but hardly by a process that works in our folder.
                if Path(process.cwd()).is_relative_to(self._home.folder):
                    _kill(_family(process.pid))
            record.unlink(missing_ok=True)

    def _not_among(self, processes: dict[str, Process]) -> list[str]:
        return [name for name in components.names(self._state) if name not in processes]

    def _pid(self, name: str) -> int:
        if (pid := self.processes()[name].pid) is None:
            raise Failure(f"{name} is not running")
        return pid

    def _processes(self) -> dict[str, Process]:
        return {
            info["name"]: Process(info["statename"].lower(), info["pid"] or None, info["stop"])
            for info in self._rpc().getAllProcessInfo()
        }

    def _configuration(self) -> str:
        password_hash = hashlib.sha1(self._state.supervisor_password.encode()).hexdigest()
        text = DAEMON.format(port=self._state.supervisor_port, password_hash=password_hash)
        databases = components.databases(self._state)
        for name in components.names(self._state):
            # On SIGTERM, Postgres would wait for every client to leave.
            signal, patience = ("INT", 5) if name in databases else ("TERM", 25)
            text += COMPONENT.format(name=name, signal=signal, patience=patience)
        return text

    def _ask(self, method: str, name: str, harmless: int) -> None:
        try:
            getattr(self._rpc(), method)(name, False)  # False: do not wait.
        except Fault as fault:
            if fault.faultCode != harmless:
                raise Failure(f"the supervisor refused: {fault.faultString}") from fault

    def _rpc(self) -> Any:
        login = f"mallbots:{self._state.supervisor_password}"
        url = f"http://{login}@127.0.0.1:{self._state.supervisor_port}/RPC2"
        return ServerProxy(url, transport=_Impatient()).supervisor


class _Impatient(Transport):
    """Whatever else has taken the port may never answer."""

    def make_connection(self, host: Any) -> HTTPConnection:
        connection = super().make_connection(host)
        connection.timeout = 10
        return connection

    def request(self, *arguments: Any, **options: Any) -> Any:
        with closing(self):
            return super().request(*arguments, **options)


def _family(pid: int) -> list[psutil.Process]:
    """Postgres does not start while one of its old backends lives, so they must go with it."""
    try:
        parent = psutil.Process(pid)
        return [parent, *parent.children(recursive=True)]
    except psutil.NoSuchProcess:
        return []


def _resume(processes: list[psutil.Process]) -> None:
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.resume()


def _kill(processes: list[psutil.Process]) -> None:
    """As a power cut would."""
    for process in processes:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    wait_until(lambda: not any(map(_alive, processes)), 10)


def _alive(process: psutil.Process) -> bool:
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False
