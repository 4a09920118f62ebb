"""The shipped example packets, changed as a test needs, and audited in this process."""

import asyncio
import inspect
import io
import json

import pytest
from pydantic_core import to_json
from reportlab.pdfgen.canvas import Canvas

from pay_audit import client, handler
from sennit import File, SennitError

FACTS = {"state": "TX", "sector": "private", "as_of": "2026-05-11", "owner_paid": "2026-05-08"}


class Steps:
    """As much of a task as an audit uses. A step's result passes through JSON, as a real one's."""

    has_model = False

    def __init__(self, files, options):
        self.files, self.input = files, options

    async def progress(self, text):
        pass

    async def step(self, name, work, *args):
        try:
            value = work(*args)
            return json.loads(to_json(await value if inspect.isawaitable(value) else value))
        except SennitError:
            raise
        except Exception as error:
            raise SennitError(repr(error)) from error


class Draft(dict):
    """A packet's files, by name."""

    def __init__(self, kind):
        super().__init__({n: path.read_text() for path, n in client.example_packet(kind).items()})
        self.options = dict(FACTS)

    def change(self, name, old, new):
        assert old in self[name]
        self[name] = self[name].replace(old, new)
        return self

    def files(self):
        return [File(n, c if isinstance(c, bytes) else c.encode()) for n, c in self.items()]

    def audit(self, **options):
        return asyncio.run(handler._audit(Steps(self.files(), self.options | options)))

    def kinds(self, **options):
        """What is found, with a ! after each that blocks."""
        card = self.audit(**options)
        assert card.errors == []
        assert ("APPROVE_RELEASE" in card.allowed_actions) != any(
            each.blocking for each in card.discrepancies
        )
        return sorted(each.kind + "!" * each.blocking for each in card.discrepancies)


@pytest.fixture
def clean():
    return Draft("clean")


@pytest.fixture
def flawed():
    return Draft("flawed")


@pytest.fixture
def as_pdf():
    def render(*pages):
        canvas = Canvas(out := io.BytesIO())
        for page in pages:
            text = canvas.beginText(40, 800)
            text.setFont("Helvetica", 10)
            text.textLines(page)
            canvas.drawText(text)
            canvas.showPage()
        canvas.save()
        return out.getvalue()

    return render
