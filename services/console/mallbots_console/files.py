"""The console's scripts, styles and pictures, which a browser may keep."""

from typing import Any

from fastapi import Response
from fastapi.staticfiles import StaticFiles


class KeptFiles(StaticFiles):
    def __init__(self, folder: str, cache_control: str) -> None:
        super().__init__(packages=[("mallbots_console", folder)])
        self._cache_control = cache_control

    def file_response(self, *args: Any, **kwargs: Any) -> Response:
        response = super().file_response(*args, **kwargs)
        response.headers["Cache-Control"] = self._cache_control
        return response
