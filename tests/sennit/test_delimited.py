import csv
import io

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sennit import InputError
from sennit.delimited import decode, is_delimited, read_rows

ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", "utf-16"]
WORDS = ["José", "Müller", "Søren", "Þór", "Conceição", "Weiß", "O’Brien", "“Bo”", "€5", "Œuvre"]
seeded = settings(max_examples=150, derandomize=True, database=None, deadline=None)


def rows(content, **options):
    return list(read_rows("a.csv", decode("a.csv", content).text, **options))


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_short_file_with_one_accented_word_is_read_in_each_encoding(encoding):
    for word in WORDS:
        assert rows(f"name\r\n{word}".encode(encoding)) == [["name"], [word]]


def test_the_only_accent_may_be_at_the_end_of_a_long_file():
    text = "Ann Lee,Go\n" * 100_000 + "José,Go\n"
    assert decode("a.csv", text.encode("cp1252")) == (text, "windows-1252")


@pytest.mark.parametrize("content", [b"", b"\xef\xbb\xbf"])
def test_an_empty_file_has_no_rows(content):
    assert rows(content) == []


@pytest.mark.parametrize("content", [bytes(range(256)), "name\n山田　太郎".encode("shift_jis")])
def test_bytes_that_fit_no_encoding_are_refused_with_the_way_to_save_them(content):
    with pytest.raises(InputError, match=r'^a\.csv is not text.*"CSV UTF-8"'):
        decode("a.csv", content)


def test_empty_rows_and_excels_separator_line_count_as_rows():
    assert rows(b"sep=;\r\na;b\r\n\r\n1,5;2") == [["sep=", ""], ["a", "b"], [], ["1,5", "2"]]


def test_a_known_header_decides_the_separator_where_cells_hold_lists():
    content = b"name,skills\nAnn,Go;C;SQL\nBo,Go;C;SQL"
    assert rows(content, header_score=lambda row: "skills" in row)[1] == ["Ann", "Go;C;SQL"]


def test_an_unclosed_quote_is_refused_at_its_row():
    with pytest.raises(InputError, match=r"^a\.csv, row 2 is not valid CSV"):
        rows(b'a,b\n1,"2\n3,4\n')


def test_prose_is_not_a_table():
    assert is_delimited("Payee,Amount\nAcme,1200\n")
    assert not is_delimited("On receipt of $1,200.00, the claimant\nwaives, and releases.\n")


cells = st.lists(st.sampled_from([*WORDS, "Lee", "1,200.50", '"x"', "a\nb"]), min_size=1).map(
    " ".join
)


@seeded
@given(
    st.lists(st.lists(cells, min_size=3, max_size=3), min_size=1, max_size=4),
    st.sampled_from(ENCODINGS),
    st.sampled_from(",;\t|"),
    st.sampled_from(["\r\n", "\n", "\r"]),
)
def test_a_table_is_the_same_however_it_was_saved(table, encoding, separator, ending):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator="\n").writerows(table)
    assert rows(out.getvalue().replace("\n", ending).encode(encoding)) == table


@seeded
@given(st.text(st.characters(codec="utf-8", exclude_characters="\r\ufeff")))
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode("a.csv", text.encode()) == (text, "utf-8")


def test_a_damaged_file_with_a_byte_order_mark_is_not_read_in_another_encoding():
    with pytest.raises(InputError, match="is not text in UTF-8"):
        decode("people.csv", "Name\nJosé\n".encode("utf-8-sig") + b"Ren\xe9\n")
