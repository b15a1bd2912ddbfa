"""Settings, read from MALLBOTS_* environment variables."""

import re
from datetime import timedelta
from typing import Annotated, Any, Literal, Self, TypeVar

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    SecretStr,
    field_validator,
    model_validator,
)
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from mallbots_chassis.wiring import Provided, WiringError


def _from_seconds(value: Any) -> Any:
    return float(value) if isinstance(value, str) else value


Seconds = Annotated[
    timedelta, BeforeValidator(_from_seconds), Field(gt=timedelta(0), le=timedelta(days=3650))
]

# How often one caller may do something. 0 lifts the limit. Each use is stored until it lapses.
Allowance = Annotated[int, Field(ge=0, le=10_000)]


def _from_list(value: Any) -> Any:
    """With commas between, or as the JSON that the chart makes of a list."""
    return re.findall(r'[^\s,"\[\]]+', value.lower()) if isinstance(value, str) else value


def _is_origin(origin: str) -> str:
    if not re.fullmatch(r"\*|https?://[a-z0-9.-]+(:\d+)?/?", origin):
        raise ValueError("each must be an origin, such as https://shop.example.com")
    # As a browser sends it.
    return re.sub(r"^(https:.*):443$|^(http:.*):80$", r"\1\2", origin.rstrip("/"))


T = TypeVar("T")
Several = Annotated[tuple[T, ...], NoDecode, BeforeValidator(_from_list)]
Origins = Several[Annotated[str, AfterValidator(_is_origin)]]


class Environment(BaseSettings, Provided):
    model_config = SettingsConfigDict(
        env_prefix="MALLBOTS_", env_ignore_empty=True, hide_input_in_errors=True, frozen=True
    )


class ServerSettings(Environment):
    host: str = "127.0.0.1"
    port: int = 8000
    log_level: Literal["DEBUG", "INFO", "WARNING", "ERROR"] = "INFO"


class DatabaseSettings(Environment):
    database_url: SecretStr
    database_connections: int = Field(15, ge=2)

    @field_validator("database_url")
    @classmethod
    def _is_postgres(cls, url: SecretStr) -> SecretStr:
        if not url.get_secret_value().startswith(("postgresql://", "postgres://")):
            raise ValueError("it must start with postgresql://")
        return url


class KafkaSettings(Environment):
    kafka_bootstrap: str
    # Any librdkafka properties, such as those for TLS.
    kafka_options: dict[str, str | int | bool] = Field({}, repr=False)
    kafka_username: str | None = None
    kafka_password: SecretStr = SecretStr("")

    @property
    def kafka_config(self) -> dict[str, Any]:
        config = {"bootstrap.servers": self.kafka_bootstrap, **self.kafka_options}
        if self.kafka_username:
            config["sasl.username"] = self.kafka_username
            config["sasl.password"] = self.kafka_password.get_secret_value()
        return config


class Settings(DatabaseSettings, KafkaSettings):
    """What every service reads. A service with settings of its own subclasses this."""

    # Every topic that Kafka has, if that is known. A message to any other would stop the connector.
    topics: frozenset[str] = frozenset()
    # Where a command may ask for its reply. If empty, on any topic named mallbots.<name>.replies.
    reply_topics: frozenset[str] = frozenset()
    batch_size: int = Field(200, ge=1)
    retry_delay: Seconds = timedelta(seconds=1)
    max_attempts: int = Field(8, ge=1, le=20)

    claim_check_url: str | None = Field(None, pattern="^(file|s3)://.+")

    outbox_retention: Seconds = timedelta(days=7)
    # Long enough for an outbox row that was republished on its last day.
    inbox_retention: Seconds = timedelta(days=15)
    key_retention: Seconds = timedelta(days=7)

    # A service may do without one if none of its routes takes a token.
    oidc_issuer: str = ""
    oidc_audience: str = "mallbots"
    oidc_jwks_url: str | None = None
    oidc_roles_claim: str = "roles"
    oidc_roles_prefix: str = ""
    oidc_identity_claim: str = "sub"
    # Clients, with commas between, whose tokens have no `aud` and name them in `client_id`.
    oidc_client_ids: str = ""

    cors_origins: Origins = ()

    max_requests: int = Field(200, ge=1)
    body_timeout: Seconds = timedelta(seconds=10)
    # With the 6 s that a silent database is given, a request has its 503 within 10 s.
    queue_timeout: Seconds = timedelta(seconds=3)

    def may_reply_to(self, topic: str | None) -> bool:
        if self.topics and topic not in self.topics:
            return False
        if self.reply_topics:
            return topic in self.reply_topics
        return re.fullmatch(r"mallbots\.\w+\.replies", topic or "", re.ASCII) is not None

    def must_have_topic(self, topic: str, user: str) -> None:
        if self.topics and topic not in self.topics:
            raise WiringError(
                f"{user} uses the topic {topic}, which is not in MALLBOTS_TOPICS. Correct its "
                "name, or list it under its service's `topics` in topology.yaml."
            )

    @model_validator(mode="after")
    def _inbox_outlives_outbox(self) -> Self:
        if self.inbox_retention <= self.outbox_retention:
            raise ValueError(
                "MALLBOTS_INBOX_RETENTION must be longer than MALLBOTS_OUTBOX_RETENTION, "
                "or a message that is sent again would not be known as a repeat"
            )
        return self
