"""GET /, the files that it loads, and POST /markdown."""

from html import escape
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field
from starlette.staticfiles import StaticFiles

from sennit.access.caller import current_caller
from sennit.console.fair_queue import FairQueue

STATIC = Path(__file__).with_name("static")
VUE = "vue.global.js"
MAX_MARKDOWN = 100_000

POLICY = "; ".join(
    [
        "default-src 'none'",
        *(f"{kind}-src 'self'" for kind in ("script", "style", "img", "connect")),
        *(f"{name} 'none'" for name in ("base-uri", "form-action", "frame-ancestors")),
        "require-trusted-types-for 'script'",
        "trusted-types vue",
    ]
)
HEADERS = {
    "Content-Security-Policy": POLICY,
    "Cross-Origin-Opener-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    # Checked on each load, so that no browser mixes the modules of two releases.
    "Cache-Control": "no-cache",
}


class Markdown(BaseModel):
    model_config = ConfigDict(extra="forbid")

    text: str = Field(max_length=MAX_MARKDOWN, examples=["**Lisbon** in three days"])


class Rendered(BaseModel):
    html: str


def console_routes() -> APIRouter:
    router = APIRouter()
    queue = FairQueue()
    page = (STATIC / "index.html").read_text()
    # Installers may link a package's files from their cache.
    ours = StaticFiles(directory=STATIC, follow_symlink=True)
    vue_folder = distribution("trame-client").locate_file("trame_client/module/vue3-www")
    vue = StaticFiles(directory=str(vue_folder), follow_symlink=True)

    @router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def console(request: Request) -> Response:
        root = escape(quote(request.scope["root_path"]))
        return HTMLResponse(page.replace("{root}", root), headers=HEADERS)

    @router.api_route("/console/{name:path}", methods=["GET", "HEAD"], include_in_schema=False)
    async def file(name: str, request: Request) -> Response:
        response = await (vue if name == VUE else ours).get_response(name, request.scope)
        response.headers.update(HEADERS)
        return response

    @router.post("/markdown")
    async def markdown(body: Markdown) -> Rendered:
        """An answer's Markdown as sanitised HTML, with no raw HTML, image or relative link."""
        from sennit.console.markdown import to_html

        return Rendered(html=await queue.run(current_caller().subject, lambda: to_html(body.text)))

    return router
