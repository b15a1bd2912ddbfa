"""One signed POST, to an address that is not inside the mall's own network."""

import asyncio
import socket
from dataclasses import dataclass, field
from datetime import datetime
from functools import cache
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network
from ssl import SSLContext

import httpx
from standardwebhooks import Webhook

TIMEOUT = 10
# IPv6 addresses that a gateway turns into the IPv4 address in their last four bytes.
_TRANSLATED = ip_network("64:ff9b::/96"), ip_network("::ffff:0:0/96"), ip_network("::/96")


@dataclass(frozen=True)
class Post:
    delivery_id: str
    url: str = field(repr=False)
    secret: str = field(repr=False)
    body: bytes
    lease_ends: datetime | None


class PrivateAddress(Exception):
    def __init__(self) -> None:
        super().__init__("Its address is private, and MALLBOTS_WEBHOOK_ALLOW_PRIVATE is not set.")


def addresses_of(url: httpx.URL, *, allow_private: bool) -> list[str]:
    """Raises OSError if the name is unknown, and PrivateAddress if any address is not public."""
    found = socket.getaddrinfo(url.raw_host.decode(), url.port, type=socket.SOCK_STREAM)
    addresses = list(dict.fromkeys(str(each[4][0]) for each in found))
    if not allow_private and not all(_is_public(ip_address(each)) for each in addresses):
        raise PrivateAddress
    return addresses


def send(post: Post, now: datetime, *, allow_private: bool) -> str | None:
    """What went wrong, if anything. It never quotes the URL or the answer, which may be secret."""
    target = httpx.URL(post.url)
    headers = {
        "Content-Type": "application/json",
        "Host": target.netloc.decode(),
        "webhook-id": post.delivery_id,
        "webhook-timestamp": str(int(now.timestamp())),
        "webhook-signature": Webhook(post.secret).sign(post.delivery_id, now, post.body),
    }
    try:
        addresses = addresses_of(target, allow_private=allow_private)
        # One deadline for all of it, or an answer that trickles in could last for ever.
        sending = _send(target, addresses, headers, post.body)
        status = asyncio.run(asyncio.wait_for(sending, TIMEOUT))
    except PrivateAddress as refusal:
        return str(refusal)
    except TimeoutError:
        return f"It did not answer in {TIMEOUT} seconds."
    except (OSError, UnicodeError, httpx.HTTPError) as error:
        return f"It could not be reached: {type(error).__name__}."
    return None if 200 <= status < 300 else f"It answered {status}."


async def _send(url: httpx.URL, addresses: list[str], headers: dict[str, str], body: bytes) -> int:
    """To the very addresses that were checked, since a name can change. It follows no redirect."""
    name = {"sni_hostname": url.raw_host.decode()}
    timeout = httpx.Timeout(None, connect=TIMEOUT / 3)
    async with httpx.AsyncClient(verify=_trust(), trust_env=False, timeout=timeout) as client:
        for address in addresses:
            request = client.build_request(
                "POST", url.copy_with(host=address), content=body, headers=headers, extensions=name
            )
            try:
                return (await client.send(request, stream=True)).status_code
            except (httpx.ConnectError, httpx.ConnectTimeout):
                if address == addresses[-1]:
                    raise
    raise socket.gaierror


@cache
def _trust() -> SSLContext:
    return httpx.create_ssl_context()


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if isinstance(address, IPv6Address):
        is_translated = any(address in network for network in _TRANSLATED)
        inner = IPv4Address(address.packed[-4:]) if is_translated else address.sixtofour
        address = inner or address
    return address.is_global and not address.is_multicast
