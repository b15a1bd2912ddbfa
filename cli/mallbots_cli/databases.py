"""Where the services' databases are, for a command that needs them all."""

from pydantic import SecretStr
from pydantic_settings import SettingsConfigDict

from mallbots_chassis.settings import Environment
from mallbots_cli import topology
from mallbots_cli.failure import Failure


class DatabaseUrls(Environment):
    model_config = SettingsConfigDict(env_nested_delimiter="__")

    database_urls: dict[str, SecretStr] = {}  # noqa: RUF012

    def of_all(self) -> dict[str, str]:
        for service in topology.WITH_DATABASE:
            if service not in (*self.database_urls, *topology.OPTIONAL):
                raise Failure(f"set MALLBOTS_DATABASE_URLS__{service.upper()}")
        return {
            name: self.database_urls[name].get_secret_value()
            for name in topology.WITH_DATABASE
            if name in self.database_urls
        }
