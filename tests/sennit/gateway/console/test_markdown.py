"""Whatever the text, its HTML can only be read."""

from html.parser import HTMLParser

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sennit.gateway.console import markdown
from sennit.gateway.console.markdown import to_html
from sennit.values.errors import TooLargeError

PIECES = [
    *(
        "<script>",
        "<img src=x onerror=y>",
        "<a href='",
        "<svg/onload=",
        "<style>",
        "<!--",
        "&#x6a;",
    ),
    *("![a](", "[a](", "[a]: ", "[a]", "<", ">", ")", '"', " onclick=", "\n", "\n\n", "\\", "\0"),
    *(
        "javascript:x",
        "JaVa\tScript:x",
        "data:image/png;base64,AA",
        "//x.test",
        "/tasks",
        "#token=a",
    ),
    *("https://x.test/", "```", "`", "|a|\n|:-:|\n", "- ", "1. ", "# ", "**"),
]
NEVER = {"script", "img", "svg", "style", "iframe", "form", "input", "link", "meta", "base"}


def tags_in(html):
    found, parser = [], HTMLParser()
    parser.handle_starttag = lambda tag, attributes: found.append((tag, dict(attributes)))
    parser.feed(html)
    return found


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(PIECES), max_size=12).map("".join))
def test_no_text_runs_loads_or_links_inward(text):
    for tag, attributes in tags_in(to_html(text)):
        assert tag not in NEVER
        assert attributes.keys() <= {"href", "rel", "target", "start", "tabindex"}
        assert attributes.get("href", "https:").startswith("https:")


def test_what_agents_write_keeps_its_shape():
    text = "# A\n\n- [b](https://x.test/)\n\n|c|\n|-|\n|1|\n\n```\n<d>\n```\ne\nf <g>"
    html = to_html(text)

    assert {"h1", "li", "a", "table", "pre", "br"} <= {tag for tag, _ in tags_in(html)}
    assert "&lt;d&gt;" in html and "f &lt;g&gt;" in html


def test_an_image_is_a_link_that_loads_nothing():
    [_, (tag, attributes)] = tags_in(to_html("![chart](https://x.test/a.png)"))
    assert (tag, attributes["href"]) == ("a", "https://x.test/a.png")


def test_no_text_is_lost_after_a_deep_list():
    steps = "".join(f"{'  ' * depth}- step\n" for depth in range(12))
    assert "The end" in to_html(f"{steps}\nThe end")


@pytest.mark.parametrize(
    "text",
    ["[" * 100_000, ("|a" * 250 + "\n" + "|-" * 250 + "\n" + "a\n" * 250 + "\n") * 60],
    ids=["brackets", "tables of missing cells"],
)
def test_a_text_that_takes_too_long_is_refused(monkeypatch, text):
    monkeypatch.setattr(markdown, "MAX_CPU_S", 0.02)
    with pytest.raises(TooLargeError, match="too intricate"):
        to_html(text)


@pytest.mark.parametrize("target", ["https://x.test/{}", 'https://x.test/ "{}"'])
def test_a_short_text_cannot_swell_by_repeating_a_reference(target):
    with pytest.raises(TooLargeError, match="too intricate"):
        to_html(f"[a]: {target.format('a' * 5000)}\n\n" + "[a] " * 300)
