"""The console in token mode, under a path prefix."""

from pathlib import Path

import pytest
from playwright.sync_api import expect

from sennit.access.keys import Keyring
from sennit.access.tokens import person_token
from sennit.testing import Mesh

pytestmark = pytest.mark.real

SCRIBE = Path(__file__).with_name("services") / "scribe.py"


@pytest.fixture(scope="module")
def front():
    env = {"SENNIT_AUTH": "token", "SENNIT_PUBLIC_URL": "http://localhost/tools/mesh"}
    with Mesh("hr-gateway", SCRIBE, "pay-audit", env=env) as mesh:
        yield mesh


@pytest.fixture
def address(front):
    return f"{front.url()}/tools/mesh"


def sign_in(console, token):
    console.page.get_by_label("Token").fill(token)
    console.button("Sign in").click()


def test_one_person_asks_and_another_decides(console, front):
    page = console.page
    console.open()
    sign_in(console, "not.a.token")
    expect(page.get_by_role("alert")).to_contain_text("The token is refused")
    console.check_screen()

    sign_in(console, f" {front.token('ann')} ")
    console.ask("Spend", agent="scribe")
    expect(console.turn).to_contain_text("Waiting for an approver")
    conversation = page.url
    console.visit("Approvals")
    expect(page.get_by_role("main")).to_contain_text("signed in as ann, without the approver role")

    console.button("Sign out").click()
    sign_in(console, front.token("bo", "approver"))
    expect(page.get_by_role("navigation", name="Conversations")).to_contain_text("kept here")
    console.visit("Approvals")
    expect(page.get_by_role("main")).to_contain_text("Asked by ann")
    console.button("Approve").click()
    expect(page.get_by_role("heading", name="Nothing waits for you")).to_be_visible()

    console.button("Sign out").click()
    expect(console.button("Sign in")).to_be_visible()
    page.goto(conversation)
    sign_in(console, front.token("ann"))
    expect(console.turn).to_contain_text("bo said approve.")


@pytest.mark.parametrize("keep", [False, True])
def test_a_token_outlasts_its_tab_only_if_asked(console, front, address, keep):
    console.open()
    console.page.get_by_label("Keep it on this device").set_checked(keep)
    sign_in(console, front.token("cy"))
    expect(console.box).to_be_visible()

    other = console.page.context.new_page()
    other.goto(f"{address}/")
    expect(other.get_by_role("button", name="Sign out" if keep else "Sign in")).to_be_visible()


@pytest.mark.parametrize(("who", "draft"), [("di", "Half a thought"), ("ed", "")])
def test_an_expired_token_leads_to_the_sign_in_and_only_its_owner_gets_the_draft(
    console, front, who, draft
):
    console.open()
    sign_in(console, front.token("di"))
    console.box.fill("Half a thought")
    expired = front.headers(
        person_token(Keyring(front.home, "hr-gateway"), "di", [], lifetime_s=-1)
    )
    console.page.route("**/tasks?*", lambda route: route.continue_(headers=expired), times=1)
    console.visit("Tasks")

    expect(console.page.get_by_role("alert")).to_contain_text("it has expired")
    sign_in(console, front.token(who))
    console.visit("Chat")
    expect(console.box).to_have_value(draft)


def test_extensions_load_under_the_prefix(console, front):
    console.open()
    sign_in(console, front.token("fay"))
    console.page.get_by_label("Agent", exact=True).select_option("pay-audit")

    expect(console.page.get_by_text("Facts for an audit")).to_be_visible()


def test_a_link_signs_no_one_in(console, front):
    console.open(f"#token={front.token('stranger')}")

    expect(console.button("Sign in")).to_be_visible()
    assert "token" not in console.page.url
