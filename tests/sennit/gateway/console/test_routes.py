"""The console's files, and the routes that it reads. These need no browser."""

import re
from pathlib import Path

import pytest
from fastapi import FastAPI
from httpx2 import ASGITransport, AsyncClient

from sennit import Service, registry
from sennit.gateway.console.routes import HEADERS, MAX_MARKDOWN, STATIC, console_routes
from sennit.testing import Harness

SERVICES = Path(__file__).with_name("services")
STORES = ["sqlite", pytest.param("postgres", marks=pytest.mark.real)]


@pytest.fixture(scope="module")
def front():
    with Harness("hr-gateway", SERVICES / "scribe.py", "employee-agent") as mesh:
        yield mesh


def test_the_page_and_all_that_it_names_come_from_the_gateway_under_a_strict_policy(front):
    page = front.http.get("/")
    policy = page.headers["content-security-policy"]
    named = re.findall(r'(?:src|href)="([^"]+)"', page.text)

    assert "default-src 'none'" in policy and "frame-ancestors 'none'" in policy
    assert not re.search(r"unsafe|\*|https?:|data:", policy)
    assert named and all(front.http.get(path).status_code == 200 for path in named)
    assert "* vue v3." in front.http.get("/console/vue.global.js").text


def test_only_the_markdown_view_sets_html():
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|srcdoc")
    folders = [STATIC, *(s.console for s in registry.installed().values() if s.console)]
    modules = [file for folder in folders for file in folder.rglob("*.js")]
    assert [file.name for file in modules if sinks.search(file.read_text())] == ["markdown.js"]


def test_the_page_lists_the_extensions_of_installed_services(front):
    listed = re.findall(r'data-service="([^"]+)"', front.http.get("/").text)
    assert sorted(listed) == ["employee-agent", "pay-audit", "travel-writer"]


def test_extensions_import_only_the_toolkit_and_their_own_modules():
    folders = [s.console for s in registry.installed().values() if s.console]
    code = "".join(file.read_text() for folder in folders for file in folder.glob("*.js"))
    imported = re.findall(r' from "([^"]+)";', code)
    assert {path for path in imported if not path.startswith("./")} == {"../../toolkit.js"}


def client_of(extensions, root_path=""):
    app = FastAPI()
    app.include_router(console_routes(extensions))
    return AsyncClient(transport=ASGITransport(app, root_path=root_path), base_url="http://gateway")


async def test_an_extension_is_served_under_the_path_prefix_with_the_same_headers(tmp_path):
    for name in "index.js", "style.css":
        (tmp_path / name).write_text(f"/* {name} */")

    async with client_of({"poet": tmp_path}, "/tools") as client:
        page = await client.get("/tools/")
        for name in "index.js", "style.css":
            path = f"/tools/console/services/poet/{name}"
            file = await client.get(path)
            assert f'href="{path}"' in page.text
            assert file.text == f"/* {name} */"
            assert {header: file.headers[header] for header in HEADERS} == HEADERS


async def test_an_extension_without_its_module_is_skipped_with_a_warning(tmp_path, caplog):
    async with client_of({"poet": tmp_path / "missing"}) as client:
        page = await client.get("/")

    assert page.status_code == 200 and "poet" not in page.text
    assert "has no index.js" in caplog.text


@pytest.mark.parametrize(
    "name", ["pay-audit", "pay-audit/", "pay-audit/..%2Fhandler.py", "scribe/index.js"]
)
def test_nothing_outside_an_extensions_folder_is_served(front, name):
    assert front.http.get(f"/console/services/{name}").status_code == 404


@pytest.mark.parametrize(
    "name", ["", "chat", "..%2Froutes.py", "%2Fetc%2Fpasswd", "a%00", "x" * 999]
)
def test_nothing_but_its_files_is_served(front, name):
    assert front.http.get(f"/console/{name}").status_code == 404


def test_markdown_is_rendered_up_to_its_limit(front):
    def render(text):
        return front.http.post("/markdown", json={"text": text})

    assert render("*a*").json() == {"html": "<p><em>a</em></p>\n"}
    assert render("a" * (MAX_MARKDOWN + 1)).status_code == 422


def test_me_names_the_caller(front):
    me = front.http.get("/me", headers=front.headers(front.token("ann", "hr"))).json()
    assert (me["subject"], me["roles"], me["auth"]) == ("ann", ["hr"], "local")


def test_each_turn_has_its_times_and_a_wait_lies_between_two(front):
    waiting = front.ask("Pick a colour", agent="scribe")
    hop = front.reply(waiting.task_id, "red").hop

    for outer, inner in zip(hop.turns, hop.calls[0].turns, strict=True):
        assert outer.started_at < inner.started_at < inner.ended_at < outer.ended_at
    first, second = hop.turns
    assert first.ended_at < second.started_at


@pytest.mark.parametrize("store", STORES)
def test_conversations_are_listed_by_their_first_question_and_last_change(request, harness, store):
    if store == "sqlite":
        front = request.getfixturevalue("front")
    else:
        url = request.getfixturevalue("postgres").new_database()
        front = harness(SERVICES / "scribe.py", env={"SENNIT_DATABASE_URL": url})
    token = front.token("lister")
    for question, context in ("Break", "a"), ("Spend", "b"), ("Pick a colour", "a"):
        front.ask(question, agent="scribe", context_id=context, token=token)

    def listed(**params):
        found = front.http.get("/contexts", params=params, headers=front.headers(token)).json()
        return [(each["context_id"], each["title"], each["tasks"]) for each in found]

    assert listed() == [("a", "Break", 2), ("b", "Spend", 1)]
    assert listed(limit=1) == [("a", "Break", 2)]


def test_agents_that_call_each_other_are_each_listed_once(harness):
    ring = harness(
        Service("tick", description="Goes tick", handler=print, needs=["tock"]),
        Service("tock", description="Goes tock", handler=print, needs=["tick"]),
    )
    nodes = ring.http.get("/mesh").json()
    assert [(n["name"], n["calls"]) for n in nodes] == [("tick", ["tock"]), ("tock", ["tick"])]


def test_the_mesh_is_listed_to_its_leaves_with_each_ones_health(front):
    def listed():
        return {n["name"]: (n["status"], n["calls"]) for n in front.http.get("/mesh").json()}

    assert listed() == {
        "hr-gateway": ("up", ["scribe", "employee-agent"]),
        "scribe": ("up", []),
        "employee-agent": ("up", ["employee-mcp"]),
        "employee-mcp": ("up", []),
    }
    front.kill("employee-mcp")
    assert listed()["employee-mcp"] == ("down", [])


def test_an_example_that_speaks_of_an_attachment_has_the_console_ask_for_one():
    skills = [skill for service in registry.installed().values() for skill in service.skills]
    speak = [each for each in skills if re.search(r"attached|\bthis\b", " ".join(each.examples))]
    assert speak and [each.name for each in speak if not each.input_modes] == []
