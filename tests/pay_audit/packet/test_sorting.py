"""What each file of a packet is taken for, and what happens to one that is nothing."""

import hashlib
import io
from decimal import Decimal

import pypdfium2
import pytest

from pay_audit import client
from sennit import InputError


def read_as(card):
    return {each.name: "+".join(each.kinds) for each in card.documents}


def test_the_clean_example_may_be_approved(clean):
    card = clean.audit()
    assert (card.discrepancies, card.locks, card.lien_chain_status) == ([], [], "complete")
    assert (card.project, card.draw_number) == ("Juniper Street Clinic", 3)
    assert card.gross_amount_requested - card.retainage_withheld == Decimal("88020.00")
    assert card.net_recommended_release == Decimal("88020.00")
    assert card.recommended_action == "APPROVE_RELEASE"
    assert card.payment_clause.kind == "pay-when-paid"
    assert str(card.statutory_prompt_pay_clock.deadline) == "2026-05-15"


def test_the_flawed_example_is_held_at_the_amount_that_adds_up(flawed):
    card = flawed.audit()
    assert (card.payment_claimed, card.net_recommended_release) == (92070, 88020)
    assert card.allowed_actions == ["HOLD_REQUEST_CORRECTION", "ESCALATE_LEGAL"]
    assert {"waiver_through_date", "missing_waiver"} < {each.kind for each in card.discrepancies}


def test_files_are_sorted_by_what_they_hold_and_not_by_name(clean):
    for number, name in enumerate(sorted(clean)):
        clean[f"{number}{name[-4:]}"] = clean.pop(name)
    card = clean.audit()
    kinds = ["application", "application", "waiver", "payments", "contract", "waiver"]
    assert list(read_as(card).values()) == kinds
    assert card.locks == []


def test_one_pdf_may_hold_the_contract_with_a_blank_waiver_and_the_signed_one(clean, as_pdf):
    waiver = clean.pop("waiver-3.txt")
    blank = "\n".join(
        line.partition(": ")[0] + ": ____" * (": " in line) for line in waiver.split("\n")
    )
    section = "6. LIEN WAIVERS\nSubcontractor shall send a waiver with each application."
    clean["bound.pdf"] = as_pdf(clean.pop("subcontract.txt") + section, blank, waiver)
    card = clean.audit()
    assert read_as(card)["bound.pdf"] == "waiver+contract"
    assert (card.locks, card.payment_clause.kind) == ([], "pay-when-paid")


def test_a_lone_sheet_is_audited_as_far_as_it_can_be(flawed):
    sheet = "Item," + flawed["application-3.csv"].partition("\nItem,")[2]
    flawed.clear()
    flawed["g703.csv"] = sheet
    card = flawed.audit()
    assert card.discrepancies[0].amount == Decimal("4500.00")
    assert (card.line_items, len(card.discrepancies), card.lien_chain_status) == (7, 1, "missing")
    assert "APPROVE_RELEASE" not in card.allowed_actions
    assert "The payment clause" in [each.what for each in card.not_checked]


@pytest.mark.parametrize(
    ("name", "content", "says"),
    [
        ("torn.pdf", b"%PDF-1.7 and then nothing", "torn.pdf"),
        ("empty.csv", b"", "empty.csv is empty"),
        ("lunch.txt", b"Soup, then sandwiches.", "lunch.txt was not recognised"),
        ("more.csv", b"Payee,Amount,Date paid\nA,lots,2026-01-05\n", "more.csv, cell B2"),
        ("more.csv", b"Payee,Amount,Date paid\nA,5,\n", "more.csv, cell C2 is blank"),
        ("more.csv", b"Payee,Amount,Date,Status\nA,5,1/5/26,maybe\n", "paid, pending or void"),
        ("more.csv", b"Type,Vendor,Amount,Through\nlien,A,5,1/5/26\n", "more.csv, cell A2"),
    ],
)
def test_an_unread_file_is_named_and_locks_approval(clean, name, content, says):
    clean[name] = content
    card = clean.audit()
    [finding] = card.discrepancies
    assert says in finding.message
    assert card.locks == [f"It needs a readable copy of {name}."]
    assert card.documents[-1].sha256 == hashlib.sha256(content).hexdigest()

    clean.clear()
    clean[name] = content
    with pytest.raises(InputError, match=says):
        clean.audit()


def test_an_invoice_or_a_second_copy_locks_nothing(clean):
    clean["invoice.txt"] = "INVOICE 20417\nSwitchgear, $12,000.00. Payment terms: net 30."
    clean["again.csv"] = clean["payments.csv"]
    clean["export.csv"] = clean["payments.csv"].replace(",", ";")
    card = clean.audit()
    assert (read_as(card)["invoice.txt"], read_as(card)["again.csv"]) == ("supporting", "copy")
    assert card.discrepancies == []


def test_tables_are_read_as_people_keep_them(clean):
    clean["payments.csv"] = (
        "Check register;;;;\n\nCheck #;Vendor Name;Pay App #;Date;Amount ($)\n"
        "4107;BRIGHTWELL ELECTRIC;App 1;16 Mar 2026;$63,000.00\n;;;;\n"
        "4188;BRIGHTWELL ELECTRIC;App 2;4/14/26;$101,700.00\n;Total;;;$164,700.00\n"
    )
    assert clean.kinds() == []


def test_the_templates_are_read_as_what_they_are(clean):
    for path in (client.SAMPLES / "templates").iterdir():
        clean[f"template {path.name}"] = path.read_text()
    card = clean.audit()
    kinds = [kind for name, kind in sorted(read_as(card).items()) if name.startswith("template")]
    assert kinds == ["payments", "waiver", "waiver"]
    assert card.locks == []


@pytest.mark.parametrize(
    ("options", "says"),
    [
        ({"state": "Narnia"}, "not a US state"),
        ({"sector": "secret"}, "'private'"),
        ({"tier": "top"}, "prime, sub or lower"),
        ({"as_of": "soon"}, "not a date"),
        ({"prior": "absent.csv"}, "exactly one file"),
        ({"approve": True}, "no option 'approve'"),
    ],
)
def test_a_bad_option_is_named(clean, options, says):
    with pytest.raises(InputError, match=says):
        clean.audit(**options)


def test_too_many_waivers_are_refused_by_name(clean):
    clean["all.txt"] = clean["waiver-3.txt"] * 501
    assert "all.txt takes the packet past 500 waivers" in clean.audit().discrepancies[0].message


@pytest.mark.real
@pytest.mark.parametrize(("amount", "found"), [("88,020", []), ("83,020", ["waiver_amount"])])
def test_a_scanned_waiver_is_checked_and_not_blamed_on_the_contractor(clean, as_pdf, amount, found):
    typed = as_pdf(clean.pop("waiver-3.txt").replace("88,020", amount))
    pypdfium2.PdfDocument(typed)[0].render(200 / 72).to_pil().save(scan := io.BytesIO(), "PNG")
    clean["waiver.png"] = scan.getvalue()

    findings = clean.audit().discrepancies

    assert [each.kind for each in findings] == found
    assert not any(each.blames_contractor for each in findings)


@pytest.mark.parametrize(
    ("stated", "found"),
    [
        ("The Subcontract Sum is $504,000.00.", ["contract_sum!"]),
        (
            "The Contract Price shall be Five Hundred Thousand Dollars ($500,000).",
            ["contract_sum!"],
        ),
        ('The work is done for $500,000.00 (the "Subcontract Price").', ["contract_sum!"]),
        ("Subcontract amount: $540,000", []),
        ("A bond is needed if the Subcontract Sum is expected to exceed $100,000.", []),
    ],
)
def test_line_1_is_the_sum_in_the_contract(clean, stated, found):
    clean.change("subcontract.txt", "The Subcontract Sum is $540,000.00.", stated)
    assert clean.kinds() == found


def test_a_lone_sheet_that_may_bill_stored_materials_again_is_not_approved(clean):
    clean["application-3.csv"] = "Item," + clean["application-3.csv"].partition("\nItem,")[2]
    assert clean.audit(prior="application-2.csv").locks == []
    del clean["application-2.csv"]
    assert "the G702 or the last application" in clean.audit().missing_documents[-1]


def test_a_bare_schedule_of_values_is_told_what_it_lacks(clean):
    clean["sov.csv"] = "Item,Description,Scheduled Value\n1,Piles,900\n2,Caps,700"
    [finding] = clean.audit().discrepancies
    assert "sov.csv has scheduled values, but no columns of work billed" in finding.message
