"""The guard that lets in only the user's own browser.

The secret is the first part of every path. A cookie would not do, since a browser sends it to every port of the host.
"""

import secrets
from collections.abc import Iterable
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "form-action 'self'; base-uri 'none'; frame-ancestors 'none'"
)
_HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cache-Control": "no-store",
    "Cross-Origin-Opener-Policy": "same-origin",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_REFUSAL = b"Refused. Open the address that `quickplay app` printed: it is new each time that the app starts.\n"


class Guard:
    def __init__(self, app: WSGIApplication, host: str, secret: str) -> None:
        self.app = app
        self.host = host
        self.secret = secret

    def _admits(self, environ: WSGIEnvironment, given: str) -> bool:
        return (
            secrets.compare_digest(given.encode(), self.secret.encode())
            and environ.get("HTTP_HOST") == self.host
            and environ.get("HTTP_ORIGIN") in (None, f"http://{self.host}")
        )

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        def with_headers(status: str, headers: list[tuple[str, str]], *more: object) -> object:
            return start_response(status, list((_HEADERS | dict(headers)).items()))

        given, _, rest = environ.get("PATH_INFO", "").removeprefix("/").partition("/")
        if not self._admits(environ, given):
            with_headers("403 Forbidden", [("Content-Type", "text/plain")])
            return [_REFUSAL]
        inner = environ | {"SCRIPT_NAME": f"/{self.secret}", "PATH_INFO": f"/{rest}"}
        return self.app(inner, with_headers)  # type: ignore[arg-type]
