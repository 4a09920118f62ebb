"""A small company behind employee-mcp's wire contract, and a task that runs in this process."""

import hashlib
import json
from collections import Counter
from types import SimpleNamespace

import pytest
from mcp.server.mcpserver.exceptions import ToolError as ServerError
from strands.tools.tools import PythonAgentTool

from employee_agent import vocabulary, wording
from employee_agent.catalog import Catalog
from employee_agent.directory import TOOLS
from employee_agent.handler import handle
from employee_agent.parser import parse
from employee_agent.query import Declined, PeopleRequest
from employee_mcp.load import load_files
from employee_mcp.reloading import DirectorySource
from employee_mcp.server import serve
from sennit import ToolError

STAFF = {
    "Mary Garcia": ["Python", "AWS", "Machine Learning"],
    "Tom Baker": ["Java", "Spring Boot", "SQL"],
    "Ana Costa": ["Python", "Docker", "Kubernetes"],
    "Li Wei": ["JavaScript", "TypeScript", "React", "Node.js"],
    "Omar Haddad": ["Java", "Kotlin", "AWS", "Docker"],
    "Ruby Stone": ["Go", "C", "Git", "CI/CD"],
    "Ines Moreau": ["R", "Python", "SQL", "MongoDB"],
    "Ken Sato": ["Machine Learning", "Java", "REST API", "DevOps"],
}


class Company:
    def __init__(self, staff):
        self.staff = dict(staff)
        self.sample = False
        self.calls = []

    async def call(self, tool, arguments):
        self.calls.append(tool)
        return getattr(self, tool)(**arguments)

    def get_skills(self, offset=0, limit=1000):
        counts = sorted(Counter(s for skills in self.staff.values() for s in skills).items())
        skills = [{"name": name, "people": people} for name, people in counts]
        return self._page("skills", skills, offset, limit)

    def get_employees_with_skill(self, skill, offset=0, limit=50):
        page = self.search_employees([{"has": [skill]}], None, offset, limit)
        if not page["total"]:
            raise ToolError(f"No one has the skill {skill!r}.")
        return page

    def search_employees(self, any_of=None, name=None, offset=0, limit=50):
        if limit > 200:
            raise ToolError("limit is at most 200")
        people = []
        for number, (full, skills) in enumerate(self.staff.items()):
            given, family = full.split()
            person = {"id": f"E{number}", "name": full, "label": f"{given[0]}. {family}"}
            names = {text.lower() for text in (*person.values(), given, family)}
            if (not name or name.lower() in names) and any(
                self._matches(clause, skills) for clause in any_of or [{}]
            ):
                people.append({**person, "skills": skills, "location": "Lisbon"})
        return self._page("employees", people, offset, limit) | {"unknown_skills": []}

    def find_near_misses(self, needs, any_of=None, offset=0, limit=50):
        # What comes close is tested against the real server.
        return self._page("near_misses", [], offset, limit)

    def _matches(self, clause, skills):
        def has(skill):
            return skill.lower() in map(str.lower, skills)

        return (
            all(map(has, clause.get("has", [])))
            and not any(map(has, clause.get("lacks", [])))
            and all(any(map(has, choice)) for choice in clause.get("has_one_of", []))
        )

    def _page(self, field, items, offset, limit):
        version = hashlib.sha256(json.dumps([self.staff, self.sample]).encode()).hexdigest()
        return {
            field: items[offset : offset + limit],
            "total": len(items),
            "offset": offset,
            "next_offset": offset + limit if offset + limit < len(items) else None,
            "directory": {"version": version, "people": len(self.staff), "sample": self.sample},
        }


class Served:
    """A file behind employee-mcp's own tools."""

    # Building the tools takes longer than most tests, so one server reads each file in turn.
    _reading = SimpleNamespace()
    _server = None

    def __init__(self, file):
        self.file, self.calls = file, []
        self.source = DirectorySource([file], lambda: load_files([file]))

    async def call(self, tool, arguments):
        self.calls.append(tool)
        self._reading.directory = self.source.directory
        Served._server = Served._server or serve(self._reading)
        try:
            return (await self._server.call_tool(tool, arguments)).structured_content
        except ServerError as error:
            raise ToolError(str(error)) from error

    async def rewrite(self, text):
        self.file.write_text(text)
        await self.source.poll()
        await self.source.poll()


class AskedBackError(Exception):
    pass


class InProcessTask:
    def __init__(self, chat, text, replies):
        self.text, self.history, self.model = text, list(chat.history), chat.model
        self.has_model = chat.model is not None
        self.data = self.memory = None
        self._company, self._replies = chat.company, list(replies)

    async def use_tool(self, server, tool, arguments):
        return await self._company.call(tool, json.loads(json.dumps(arguments)))

    async def mcp_tools(self, server):
        async def call(use, **_):
            try:
                reply = await self._company.call(use["name"], use["input"])
                content, status = {"json": reply}, "success"
            except ToolError as error:
                content, status = {"text": str(error)}, "error"
            return {"toolUseId": use["toolUseId"], "status": status, "content": [content]}

        schema = {"json": {"type": "object", "properties": {}}}
        return [
            PythonAgentTool(name, {"name": name, "description": name, "inputSchema": schema}, call)
            for name in (
                "get_skills",
                "get_employees_with_skill",
                "search_employees",
                *TOOLS.values(),
            )
        ]

    async def load_model(self, *modules):
        pass

    async def run(self, agent, prompt, say, remember):
        assert not say, "the model's prose must not reach the user"
        return await agent.invoke_async(prompt)

    async def ask(self, text):
        if not self._replies:
            raise AskedBackError(text)
        return self._replies.pop(0)


class Chat:
    """One conversation with the handler."""

    def __init__(self, staff=STAFF):
        self.company, self.history, self.model = Company(staff), [], None

    async def ask(self, question, *replies):
        task = InProcessTask(self, question, replies)
        try:
            text = await handle(task)
        except AskedBackError as asked:
            return SimpleNamespace(asked_back=True, text=str(asked), names=None)
        self.history.append(SimpleNamespace(memory=json.loads(json.dumps(task.memory))))
        names = [person["name"] for person in task.data.get("employees", [])]
        return SimpleNamespace(asked_back=False, text=text, data=task.data, names=names)


@pytest.fixture(autouse=True)
def default_settings(monkeypatch):
    monkeypatch.delenv("SENNIT_EMPLOYEE_PATH", raising=False)
    monkeypatch.delenv("SENNIT_EMPLOYEE_VOCABULARY", raising=False)


@pytest.fixture
def chat():
    return Chat()


@pytest.fixture
def chat_about(tmp_path):
    """A conversation about a CSV file."""

    def chat_about(text):
        (tmp_path / "staff.csv").write_text(text)
        chat = Chat()
        chat.company = Served(tmp_path / "staff.csv")
        return chat

    return chat_about


@pytest.fixture(scope="session")
def chat_with():
    return Chat


@pytest.fixture(scope="session")
def catalog_of():
    return lambda *skills: Catalog(dict.fromkeys(skills, 1), vocabulary.load())


@pytest.fixture(scope="session")
def catalog(catalog_of):
    return catalog_of(*(skill for skills in STAFF.values() for skill in skills))


@pytest.fixture(scope="session")
def read(catalog):
    """The reading of a question in words, or why it was declined."""

    def read(question, within=catalog):
        request = parse(question, within)
        if isinstance(request, Declined):
            return request
        assert isinstance(request, PeopleRequest)
        return ("count: " if request.count else "") + wording.reading(request.query)

    return read
