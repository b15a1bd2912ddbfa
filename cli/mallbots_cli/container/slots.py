"""Keeps Debezium's replication slots usable in a Postgres cluster with standbys.

Debezium must not publish a commit that a failover could still lose. Postgres sees to that: it holds
a commit back until every standby named in `synchronized_standby_slots` has it. CloudNativePG names
all the standbys, so one that is down would stop every message. This names those that are up.
"""

import time
from collections.abc import Iterator
from datetime import UTC, datetime
from threading import Thread
from typing import Any

import psycopg
from psycopg import sql
from psycopg.conninfo import make_conninfo
from pydantic import SecretStr
from pydantic_settings import SettingsConfigDict

from mallbots_chassis.settings import Environment
from mallbots_cli.failure import Failure

PAUSE_SECONDS = 3
# Only a standby that counts towards a synchronous commit, and has caught up.
STANDBYS = """
    SELECT slot_name, host(client_addr)
    FROM pg_replication_slots JOIN pg_stat_replication ON pid = active_pid
    WHERE slot_type = 'physical' AND state = 'streaming' AND sync_state <> 'async'
    ORDER BY slot_name
"""
# No standby is down, since none is meant to be there.
IS_ALONE = """
    SELECT current_setting('synchronous_standby_names') = ''
    AND NOT EXISTS (SELECT FROM pg_replication_slots WHERE slot_type = 'physical')
"""
# A primary that steps down keeps its slots. They hold WAL, and stop it from copying the new ones.
LEFT_BEHIND = "pg_is_in_recovery() AND NOT synced"
# Debezium would retry such a slot for ever. Without one, it sends the outbox again.
UNREADABLE = "NOT pg_is_in_recovery() AND invalidation_reason IS NOT NULL"


class Primaries(Environment):
    model_config = SettingsConfigDict(env_nested_delimiter="__")

    # A superuser's URL for each cluster, which leads to whichever instance is the primary.
    primary_urls: dict[str, SecretStr]


def keep_slots() -> None:
    """Keep Debezium reading through a failover, and while a standby is down."""
    keepers = [
        Thread(target=_keep, args=(cluster, _conninfo(cluster, url)), daemon=True)
        for cluster, url in Primaries().primary_urls.items()
    ]
    for keeper in keepers:
        keeper.start()
    while all(keeper.is_alive() for keeper in keepers):
        time.sleep(PAUSE_SECONDS)
    raise Failure("the keeper of one cluster has stopped")


def tend(primary_url: str) -> Iterator[str]:
    """Look at one cluster once, and yield each change that was made."""
    with psycopg.connect(primary_url, autocommit=True) as primary:
        standbys: dict[str, str] = dict(primary.execute(STANDBYS).fetchall())
        wanted = ", ".join(standbys)
        [(current,)] = primary.execute("SHOW synchronized_standby_slots")
        # With no standby up, Debezium goes on waiting, as every commit does.
        if wanted and wanted != current:
            primary.execute(
                sql.SQL("ALTER SYSTEM SET synchronized_standby_slots = {}").format(
                    sql.SQL(", ").join(sql.Literal(slot) for slot in standbys)
                )
            )
            primary.execute("SELECT pg_reload_conf()")
            yield f"Debezium waits for {wanted}"
        # The list may come from a backup, or from a cluster that had more instances.
        elif current and primary.execute(IS_ALONE).fetchone() == (True,):
            primary.execute("ALTER SYSTEM RESET synchronized_standby_slots")
            primary.execute("SELECT pg_reload_conf()")
            yield f"Debezium no longer waits for {current}, since there is no standby"
        for slot in _drop_slots(primary, UNREADABLE):
            yield f"dropped {slot}, which could not be read"
    for host in standbys.values():
        with psycopg.connect(primary_url, host=host, autocommit=True) as standby:
            for slot in _drop_slots(standby, LEFT_BEHIND):
                yield f"dropped {slot}, which was left behind on {host}"


def _drop_slots(connection: psycopg.Connection[Any], condition: str) -> list[str]:
    dropped = connection.execute(
        "SELECT slot_name, pg_drop_replication_slot(slot_name) FROM pg_replication_slots"
        f" WHERE starts_with(slot_name, 'mallbots_') AND NOT active AND {condition}"
    )
    return [name for name, _ in dropped]


def _conninfo(cluster: str, url: SecretStr) -> str:
    try:
        # CloudNativePG's URL for the superuser has `*` for a database.
        return make_conninfo(
            url.get_secret_value(),
            dbname="postgres",
            connect_timeout=5,
            tcp_user_timeout=10_000,
            keepalives_idle=5,
            options="-c statement_timeout=10s",
        )
    except psycopg.ProgrammingError:
        # Its message quotes the URL, with the password.
        raise Failure(f"the URL of the cluster {cluster} is not a postgresql:// URL") from None


def _keep(cluster: str, primary_url: str) -> None:
    def say(news: str) -> None:
        print(f"{datetime.now(UTC):%FT%TZ} {cluster}: {news}")

    trouble = None
    while True:
        try:
            for change in tend(primary_url):
                say(change)
            trouble = None
        except psycopg.Error as error:
            if trouble != (trouble := str(error).partition("\n")[0]):
                say(f"trying again: {trouble}")
        time.sleep(PAUSE_SECONDS)
