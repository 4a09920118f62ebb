"""Markdown that a user, a model or a file wrote, as HTML that can do nothing but be read."""

import time

import nh3
from markdown_it import MarkdownIt
from markdown_it.ruler import StateBase

from sennit.values.errors import TooLargeError

MAX_CPU_S = 0.5
MAX_LINK_CHARACTERS = 1_000_000

# Raw HTML stays text. An image would be fetched unasked, which can carry data away, so its
# syntax gives a plain link. Line breaks are kept, as agents also write for terminals.
_PARSER = MarkdownIt("js-default", {"html": False, "breaks": True}).disable("image")
_CLEANER = nh3.Cleaner(
    tags={
        *("p", "br", "hr", "blockquote", "pre", "code", "em", "strong", "s", "a", "ul", "ol", "li"),
        *("table", "thead", "tbody", "tr", "th", "td", "h1", "h2", "h3", "h4", "h5", "h6"),
    },
    attributes={"a": {"href"}, "ol": {"start"}, "*": set()},
    url_schemes={"http", "https", "mailto"},
    # A relative link would lead to this gateway's own routes.
    url_relative="deny",
    link_rel="noopener noreferrer",
    set_tag_attribute_values={
        "a": {"target": "_blank"},
        # These scroll sideways, which a keyboard can do only if they take the focus.
        "pre": {"tabindex": "0"},
        "table": {"tabindex": "0"},
    },
)


def to_html(text: str) -> str:
    tokens = _PARSER.parse(text, {"until": time.thread_time() + MAX_CPU_S})
    # Each use of a reference repeats its address and title, however long they are.
    inline = (child for token in tokens for child in token.children or ())
    if sum(len(str(v)) for each in inline for v in each.attrs.values()) > MAX_LINK_CHARACTERS:
        raise _too_intricate()
    return _CLEANER.clean(_PARSER.renderer.render(tokens, _PARSER.options, {}))


def _in_time(state: StateBase, *_: object) -> bool:
    """A rule that matches nothing. A thread cannot be stopped from outside."""
    if time.thread_time() > state.env["until"]:
        raise _too_intricate()
    return False


def _too_intricate() -> TooLargeError:
    return TooLargeError("This Markdown is too intricate to render. Show it as it is written.")


# Also where a rule looks ahead for a block's end, as a table does at each row.
_LOOKING_AHEAD = ["paragraph", "reference", "blockquote", "list"]
_PARSER.block.ruler.before("table", "in_time", _in_time, {"alt": _LOOKING_AHEAD})
_PARSER.inline.ruler.before("text", "in_time", _in_time)
