"""GET /, the files that it loads, and POST /markdown."""

import logging
from collections.abc import Mapping
from html import escape
from importlib.metadata import distribution
from pathlib import Path
from urllib.parse import quote

from fastapi import APIRouter, Request, Response
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, ConfigDict, Field
from starlette.staticfiles import StaticFiles

from sennit.gateway.console.fair_queue import FairQueue
from sennit.values.caller import current_caller

log = logging.getLogger(__name__)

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


def console_routes(extensions: Mapping[str, Path]) -> APIRouter:
    """Serve the console, and each service's extension under /console/services/NAME/.

    `extensions` maps the name of a locally installed service to its console folder. The page
    runs that code with the user's token, so it must never come from a peer.
    """
    router = APIRouter()
    queue = FairQueue()
    folders = {name: path for name, path in extensions.items() if _has_entry_module(name, path)}
    tags = "\n    ".join(tag for name, path in folders.items() for tag in _link_tags(name, path))
    page = (STATIC / "index.html").read_text().replace("{extensions}", tags)
    vue_folder = distribution("trame-client").locate_file("trame_client/module/vue3-www")
    console_files, vue_files = _static_files(STATIC), _static_files(Path(str(vue_folder)))
    service_files = {f"services/{name}/": _static_files(path) for name, path in folders.items()}

    def locate(name: str) -> tuple[StaticFiles, str]:
        for prefix, files in service_files.items():
            if name.startswith(prefix):
                return files, name.removeprefix(prefix)
        return (vue_files if name == VUE else console_files), name

    @router.api_route("/", methods=["GET", "HEAD"], include_in_schema=False)
    async def console(request: Request) -> Response:
        root = escape(quote(request.scope["root_path"]))
        return HTMLResponse(page.replace("{root}", root), headers=HEADERS)

    @router.api_route("/console/{name:path}", methods=["GET", "HEAD"], include_in_schema=False)
    async def file(name: str, request: Request) -> Response:
        files, path = locate(name)
        response = await files.get_response(path, request.scope)
        response.headers.update(HEADERS)
        return response

    @router.post("/markdown")
    async def markdown(body: Markdown) -> Rendered:
        """An answer's Markdown as sanitised HTML, with no raw HTML, image or relative link."""
        from sennit.gateway.console.markdown import to_html

        return Rendered(html=await queue.run(current_caller().subject, lambda: to_html(body.text)))

    return router


def _static_files(folder: Path) -> StaticFiles:
    # Installers may link a package's files from their cache.
    return StaticFiles(directory=folder, follow_symlink=True)


def _has_entry_module(service: str, folder: Path) -> bool:
    found = (folder / "index.js").is_file()
    if not found:
        log.warning("The console skips the extension of %s: %s has no index.js.", service, folder)
    return found


def _link_tags(service: str, folder: Path) -> list[str]:
    """The tags that list an extension in the page, where static/extensions.js finds it."""
    base = f"{{root}}/console/services/{quote(service)}"
    tags = [f'<link rel="modulepreload" href="{base}/index.js" data-service="{escape(service)}">']
    if (folder / "style.css").is_file():
        tags.append(f'<link rel="stylesheet" href="{base}/style.css">')
    return tags
