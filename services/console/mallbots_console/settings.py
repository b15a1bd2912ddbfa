from typing import Annotated

from pydantic import Field, HttpUrl, SecretStr

from mallbots_chassis.settings import Origins, Several
from mallbots_mall.branding import Branding
from mallbots_mall.settings import Weighing

Host = Annotated[str, Field(pattern=r"^(https?://)?(\*\.)?[a-z0-9.-]+(:\d+)?$")]


class ConsoleSettings(Branding, Weighing):
    service_urls: dict[str, HttpUrl]
    # The path prefixes that the ingress sends to each service.
    service_routes: dict[str, list[str]] = Field(default_factory=dict)
    currency: str = Field("USD", pattern="^[A-Z]{3}$")
    session_secret: SecretStr = Field(min_length=32)
    # Where browsers reach the console, if that is not what the ingress's headers say.
    public_url: HttpUrl | None = None
    # Where products' pictures may be. Each of these learns who looks at the shop.
    image_hosts: Several[Host] = ()
    cors_origins: Origins = ()

    oidc_issuer: str
    oidc_client_id: str = "mallbots-console"
    oidc_client_secret: SecretStr | None = None
    oidc_scope: str = "openid"
    oidc_audience: str = "mallbots"
    oidc_roles_claim: str = "roles"
    oidc_roles_prefix: str = ""
    oidc_identity_claim: str = "sub"
    # For an issuer that browsers reach at another address than the one it publishes.
    oidc_authorize_url: str | None = None
    # Where signing out leads, in place of the issuer's end_session_endpoint. May hold {id_token}.
    oidc_sign_out_url: str | None = Field(None, pattern=r"^(/|https?://)\S*$")

    stripe_publishable_key: str | None = Field(None, pattern=r"^pk_\w+$")
