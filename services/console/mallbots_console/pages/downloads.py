"""Passing a service's file on to the browser as it comes."""

import httpx
from fastapi import Response
from fastapi.responses import StreamingResponse
from starlette.background import BackgroundTask


def download(file: httpx.Response) -> Response:
    headers = {name: file.headers[name] for name in ("Content-Type", "Content-Disposition")}
    return StreamingResponse(file.aiter_bytes(), 200, headers, None, BackgroundTask(file.aclose))
