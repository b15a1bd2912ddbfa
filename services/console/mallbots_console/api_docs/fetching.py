"""Fetching each service's own OpenAPI document."""

import asyncio
from collections.abc import Mapping
from importlib.metadata import version

import httpx
import structlog

from mallbots_console.api_docs.merging import Document, merge

log = structlog.get_logger()
INTRODUCTION = (
    "Every service, through one ingress. Press **Authorize** and paste an access token; "
    "on the local stack, `mallbots token --subject me` prints one."
)


async def describe(service_urls: Mapping[str, str]) -> Document:
    """The merged document of the services that answer, which names those that do not."""
    # Not through a proxy from the environment: the services are neighbours.
    async with httpx.AsyncClient(timeout=5, trust_env=False) as client:
        answers = await asyncio.gather(*(_fetch(client, *each) for each in service_urls.items()))
    documents = {name: answer for name, answer in zip(service_urls, answers, strict=True) if answer}
    description = INTRODUCTION
    if missing := [name for name in service_urls if name not in documents]:
        description += f"\n\n**Not answering, so left out: {', '.join(missing)}.**"
    info = {"title": "MallBots", "version": version("mallbots"), "description": description}
    return merge(documents, info)


async def _fetch(client: httpx.AsyncClient, service: str, url: str) -> Document | None:
    try:
        response = await client.get(f"{url.rstrip('/')}/openapi.json")
        return dict(response.raise_for_status().json())
    except (httpx.HTTPError, ValueError, TypeError) as error:
        log.warning("no API document", of=service, error=repr(error))
        return None
