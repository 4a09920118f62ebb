"""Renders untrusted Markdown, from a user, a model or a file, as sanitised HTML."""

import time

import nh3
from markdown_it import MarkdownIt
from markdown_it.ruler import StateBase

from sennit.values.errors import TooLargeError

MAX_CPU_S = 0.5
MAX_LINK_CHARACTERS = 1_000_000

# Raw HTML stays text. Images become plain links: a browser fetches an image without a click,
# and its URL could leak data. Line breaks are kept, as agents also write for terminals.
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
    tokens = _PARSER.parse(text, {"deadline": time.thread_time() + MAX_CPU_S})
    # Each use of a reference link repeats its URL and title, so a short text can give huge HTML.
    inline = (child for token in tokens for child in token.children or ())
    if sum(len(str(v)) for each in inline for v in each.attrs.values()) > MAX_LINK_CHARACTERS:
        raise _too_complex()
    return _CLEANER.clean(_PARSER.renderer.render(tokens, _PARSER.options, {}))


def _check_deadline(state: StateBase, *_: object) -> bool:
    """Stop a parse that is past its deadline.

    A thread cannot be stopped from outside, so this runs as a parser rule that matches nothing.
    """
    if time.thread_time() > state.env["deadline"]:
        raise _too_complex()
    return False


def _too_complex() -> TooLargeError:
    return TooLargeError("This Markdown is too intricate to render. Show it as it is written.")


# The check must also run while a rule looks ahead for a block's end, as a table does at each row.
_LOOKING_AHEAD = ["paragraph", "reference", "blockquote", "list"]
_PARSER.block.ruler.before("table", "deadline", _check_deadline, {"alt": _LOOKING_AHEAD})
_PARSER.inline.ruler.before("text", "deadline", _check_deadline)
