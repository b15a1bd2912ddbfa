from pydantic import Field, HttpUrl, SecretStr

from mallbots_chassis.settings import Environment


class ConsoleSettings(Environment):
    service_urls: dict[str, HttpUrl]
    currency: str = Field("USD", pattern="^[A-Z]{3}$")
    session_secret: SecretStr = Field(min_length=32)
    # Where browsers reach the console, if that is not what the ingress's headers say.
    public_url: HttpUrl | None = None

    oidc_issuer: str
    oidc_client_id: str = "mallbots-console"
    oidc_client_secret: SecretStr | None = None
    oidc_scope: str = "openid"
    oidc_audience: str = "mallbots"
    oidc_roles_claim: str = "roles"
    # For an issuer that browsers reach at another address than the one it publishes.
    oidc_authorize_url: str | None = None

    stripe_publishable_key: str | None = Field(None, pattern=r"^pk_\w+$")
