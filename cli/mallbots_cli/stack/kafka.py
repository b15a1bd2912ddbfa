"""One Kafka broker that is its own controller, and one Kafka Connect worker."""

import base64
import json
import sys
import uuid
from collections.abc import Mapping
from pathlib import Path

from mallbots_chassis.local.shell import run
from mallbots_cli.private_files import write_private
from mallbots_cli.stack import services
from mallbots_cli.stack.home import Home, State
from mallbots_cli.stack.program import Program
from mallbots_cli.stack.tools import RECIPES, Tools

PARTITIONS = 3
CONNECT_CONFIGS = "connect.configs"
# The optimising compiler would cost more than it saves for the first several thousand orders.
JVM_OPTIONS = ["-Xms128m", "-Xmx512m", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1"]
JVM_OPTIONS += ["-XX:-UsePerfData", "-XX:+ExitOnOutOfMemoryError"]
JVM_OPTIONS += ["-Djava.net.preferIPv4Stack=true", "-Dlog4j2.configurationFile=log4j2.properties"]
# Debezium waits on its socket five times for a millisecond, and then sleeps. If those waits may
# overrun, it wakes less often and is asleep for less of the time: data ends one at once.
_SLACK = 150_000_000


def broker(tools: Tools, home: Home, state: State) -> Program:
    controller = state.address("kafka-controller")
    session = services.KAFKA_OPTIONS["session.timeout.ms"]
    heartbeat = services.KAFKA_OPTIONS["heartbeat.interval.ms"]
    properties = {
        "process.roles": "broker,controller",
        "node.id": 1,
        "listeners": f"PLAINTEXT://{state.address('kafka')},CONTROLLER://{controller}",
        "controller.listener.names": "CONTROLLER",
        # A static quorum is not written into the log, so its port is free to change.
        "controller.quorum.voters": f"1@{controller}",
        "log.dirs": "log",
        "num.network.threads": 1,
        "num.io.threads": 2,
        "auto.create.topics.enable": "false",
        "group.initial.rebalance.delay.ms": 0,
        "group.consumer.session.timeout.ms": session,
        "group.consumer.min.session.timeout.ms": session,
        "group.consumer.heartbeat.interval.ms": heartbeat,
        "group.consumer.min.heartbeat.interval.ms": heartbeat,
        "offsets.topic.num.partitions": 1,
        "offsets.topic.replication.factor": 1,
        "transaction.state.log.replication.factor": 1,
        "transaction.state.log.min.isr": 1,
        "log.cleaner.dedupe.buffer.size": 16 * 1024 * 1024,
        # After a kill, the broker cannot register until its former self's session has ended.
        "broker.session.timeout.ms": 5000,
        "broker.heartbeat.interval.ms": 1000,
        # An idle controller would write and sync an empty record twice a second.
        "metadata.max.idle.interval.ms": 0,
    }
    folder = _configure(home.data("kafka"), properties)
    if not (folder / "log" / "meta.properties").exists():
        cluster = base64.urlsafe_b64encode(uuid.uuid4().bytes).decode().rstrip("=")
        arguments = ["format", f"--cluster-id={cluster}", "--config=server.properties"]
        tool = _java(tools, folder, "kafka.tools.StorageTool", *arguments)
        run("formatting Kafka's storage", tool.command, cwd=folder, env=tool.environment)
    return _java(tools, folder, "kafka.Kafka", "server.properties")


def connect(tools: Tools, home: Home, state: State) -> Program:
    properties = {
        "bootstrap.servers": state.address("kafka"),
        "listeners": state.url("connect"),
        "group.id": "connect",
        "key.converter": "org.apache.kafka.connect.storage.StringConverter",
        "value.converter": "org.apache.kafka.connect.storage.StringConverter",
        "plugin.path": tools.connect_plugins,
        "plugin.discovery": "service_load",
        "config.storage.topic": CONNECT_CONFIGS,
        "config.storage.replication.factor": 1,
        "offset.storage.topic": "connect.offsets",
        "offset.storage.replication.factor": 1,
        "offset.storage.partitions": 1,
        "status.storage.topic": "connect.status",
        "status.storage.replication.factor": 1,
        "status.storage.partitions": 1,
        # What was sent since the last flush is sent again after a crash.
        "offset.flush.interval.ms": 15_000,
        # After a kill, the connectors wait for the old worker's session and then for this delay.
        "session.timeout.ms": 6000,
        "heartbeat.interval.ms": 2000,
        "scheduled.rebalance.max.delay.ms": 0,
        "producer.linger.ms": 0,
        # For the readers of its own three topics. A record ends the wait at once.
        "fetch.max.wait.ms": 5000,
    }
    folder = _configure(home.data("connect"), properties)
    main = "org.apache.kafka.connect.cli.ConnectDistributed"
    return _java(tools, folder, main, "server.properties")


def restarter(home: Home, state: State) -> Program:
    command = [sys.executable, "-m", "mallbots_cli", "restart-connectors"]
    command += [f"--service={service}" for service in state.with_database]
    environment = services.inherited() | {"MALLBOTS_CONNECT_URL": state.url("connect")}
    return Program(command, str(home.folder), environment)


def _configure(folder: Path, properties: Mapping[str, object]) -> Path:
    # A properties file escapes backslashes and non-ASCII letters as JSON does.
    lines = [f"{name}={json.dumps(str(value))[1:-1]}\n" for name, value in properties.items()]
    write_private(folder / "server.properties", "".join(lines))
    write_private(folder / "log4j2.properties", (RECIPES / "log4j2.properties").read_text())
    return folder


def _java(tools: Tools, folder: Path, *arguments: str) -> Program:
    java = [str(tools.programs / "java"), *JVM_OPTIONS, "-cp", str(tools.kafka_jars / "*")]
    return Program([*java, *arguments], str(folder), {"LC_ALL": "C.UTF-8"}, timer_slack_ns=_SLACK)
