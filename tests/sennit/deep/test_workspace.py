"""Virtual files and a real folder behave alike, and nothing leads out of the folder."""

import os
import re
from concurrent.futures import ThreadPoolExecutor
from fnmatch import fnmatchcase

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from sennit import InputError
from sennit.deep import Workspace

quick = settings(max_examples=100, derandomize=True, deadline=None, database=None)


@pytest.fixture(params=["virtual", "real"])
def files(request, folder):
    workspace = Workspace(folder if request.param == "real" else None)
    workspace.write("a.md", "one\ntwo\nthree\n")
    workspace.write("/src/app.py", "two = 2\n")
    workspace.write("./src/deep/b.md", "Two\n")
    return workspace


def test_files_are_listed_and_found(files):
    assert files.ls() == files.ls("/") == files.ls(".") == "a.md\nsrc/"
    assert files.ls("src/") == "app.py\ndeep/"
    assert files.ls("a.md") == "a.md"
    assert files.glob("*.md") == files.glob("**/*.md") == "a.md\nsrc/deep/b.md"
    assert files.glob("src/*") == files.glob("*.{py,js}") == "src/app.py"
    assert files.glob("*.txt") == "No file fits *.txt."
    assert files.grep("^two") == "a.md:2: two\nsrc/app.py:1: two = 2"
    assert files.grep("(?i)two", "src", "*.md") == "src/deep/b.md:1: Two"


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_every_kind_of_line_end_ends_a_line(files, end):
    files.write("f", f"a{end}b{end}")
    assert files.read("f") == "1\ta\n2\tb"


def test_a_page_says_where_to_go_on(files):
    assert files.read("a.md", 1, 1) == "2\ttwo\n(Lines 2 to 2 of 3. Go on with offset=2.)"
    assert files.read("a.md", 2) == "3\tthree"


def test_an_edit_replaces_one_place_unless_told_otherwise(files):
    files.edit("a.md", "two", "2")
    files.edit("a.md", "e\n", "E\n", replace_all=True)
    assert files.text("a.md") == "onE\n2\nthreE\n"


def test_a_file_from_windows_reads_like_any_other_and_keeps_its_form(files):
    files.write("w.txt", "\ufeffa\r\nb\r\nc\r\n")
    assert files.grep("^a$") == "w.txt:1: a"
    files.edit("w.txt", "a\nb", "x\ny")
    assert files.text("w.txt") == "\ufeffx\r\ny\r\nc\r\n"


@pytest.mark.parametrize(
    ("method", "arguments", "cause"),
    [
        ("read", ["missing.md"], "no file missing.md"),
        ("read", ["src"], "no file src"),
        ("read", ["a.md", 3], "has 3 lines"),
        ("read", ["a.md", -1], "offset must be"),
        ("ls", ["sr"], "no files at sr"),
        ("grep", ["a("], "unclosed group"),
        ("edit", ["a.md", "four", "4"], "does not contain"),
        ("edit", ["a.md", "t", "T"], "occurs 2 times"),
        ("edit", ["a.md", "", "T"], "is empty"),
        ("edit", ["a.md", "e", "x" * 2_000_000, True], "larger than"),
        ("write", ["src", "x"], "Use another path"),
        ("write", ["a.md/b", "x"], "Use another path"),
        ("write", ["/", "x"], "names a folder"),
        ("write", ["a\0b", "x"], "one line"),
        ("write", ["src/../../secret.txt", "x"], "leads out"),
        ("read", ["../secret.txt"], "leads out"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistake_is_named_and_changes_nothing(files, method, arguments, cause):
    before = {path: files.text(path) for path in files.paths()}
    with pytest.raises(InputError, match=cause):
        getattr(files, method)(*arguments)
    assert {path: files.text(path) for path in files.paths()} == before


def test_edits_from_many_threads_lose_nothing(files):
    files.write("list", "".join(f"<{n}>" for n in range(60)))
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(lambda n: files.edit("list", f"<{n}>", f"[{n}]"), range(60)))
    assert files.text("list") == "".join(f"[{n}]" for n in range(60))


def test_a_pattern_that_would_backtrack_for_ever_ends(files):
    files.write("a" * 100, "a" * 1000 + "!")
    assert files.grep("^(a+)+$").startswith("No line")
    assert files.glob("*a" * 30 + "b").startswith("No file")


def test_a_search_shows_a_match_wherever_it_is_in_a_long_line():
    for at in 900, 1997, 2500:
        files = Workspace({"a": f"first\n{'x' * at}needle{'x' * 3000}\nneedle"})
        inside, last = files.grep("needle").splitlines()
        assert inside.startswith(f"a:{2 + at // 2000}: ") and "needle" in inside
        assert files.read("a", int(last.split(":")[1]) - 1).endswith("\tneedle")
    assert Workspace({"a": "x" * 2000 + "y"}).grep("^y").startswith("No line")


def test_a_path_as_a_command_prints_it_names_the_same_file():
    files = Workspace()
    files.write("/workspace/src/a.py", "1")
    files.write("workspace/b.py", "2")
    assert files.paths() == ["src/a.py", "workspace/b.py"]
    assert files.ls("/workspace") == files.ls()
    assert files.glob("/workspace/src/*.py") == "src/a.py"
    with pytest.raises(InputError, match="leads out"):
        files.read("/workspace/../secret.txt")


def test_a_long_listing_says_that_it_is_cut(files):
    files.write("many", "hit\n" * 500)
    assert files.grep("hit").splitlines()[200:] == [
        "(These are the first 200. Narrow the search to see the rest.)"
    ]


@pytest.mark.parametrize("path", ["link.txt", "out/secret.txt", "dangling", "out/new/file"])
def test_no_link_leads_out(folder, path):
    (folder / "link.txt").symlink_to(folder.parent / "secret.txt")
    (folder / "out").symlink_to("..")
    (folder / "dangling").symlink_to("../new")
    workspace = Workspace(folder)
    for attempt in (workspace.read, lambda path: workspace.write(path, "x")):
        with pytest.raises(InputError, match="leads out"):
            attempt(path)
    assert workspace.paths() == []
    assert sorted(each.name for each in folder.parent.iterdir()) == ["secret.txt", "work"]
    assert (folder.parent / "secret.txt").read_text() == "top secret"


def test_a_link_made_after_the_check_is_not_followed(folder, monkeypatch):
    workspace, resolve = Workspace(folder), os.path.realpath

    def resolve_then_link(path):
        real = resolve(path)
        (folder / "out").symlink_to("..")
        return real

    with monkeypatch.context() as patch, pytest.raises(InputError):
        patch.setattr(os.path, "realpath", resolve_then_link)
        workspace.write("out/secret.txt", "x")
    assert (folder.parent / "secret.txt").read_text() == "top secret"


def test_an_absolute_path_and_a_hard_link_stay_inside(folder):
    secret, workspace = folder.parent / "secret.txt", Workspace(folder)
    (folder / "hard").hardlink_to(secret)
    workspace.write("hard", "x")
    workspace.write(str(secret), "x")
    assert secret.read_text() == "top secret"


def test_a_link_within_the_folder_works_and_a_script_stays_executable(folder):
    (folder / "run.sh").write_text("old")
    (folder / "run.sh").chmod(0o755)
    (folder / "alias").symlink_to("run.sh")
    Workspace(folder).edit("alias", "old", "new")
    assert (folder / "run.sh").read_text() == "new" and os.access(folder / "run.sh", os.X_OK)


def test_what_is_not_text_is_passed_over_or_named(folder):
    os.mkfifo(folder / "pipe")
    (folder / "loop").symlink_to("loop")
    (folder / "image").write_bytes(b"hit\xff")
    (folder / "two\nlines").write_text("hit")
    (folder / ".git").mkdir()
    (folder / ".git" / "index").write_text("hit")
    workspace = Workspace(folder)
    assert workspace.paths() == ["image"]
    assert workspace.grep("hit") == (
        "No line matches hit.\n(Not searched, as too large or not UTF-8 text: image.)"
    )
    for path, cause in ("pipe", "no file"), ("loop", "cannot be used"), ("image", "not UTF-8"):
        with pytest.raises(InputError, match=cause):
            workspace.read(path)


@quick
@given(st.lists(st.tuples(st.text("ab é\t", max_size=4), st.integers(1, 3000)), min_size=1))
def test_paging_reaches_every_character_once(runs):
    lines = [text * times for text, times in runs]
    workspace, offset, seen = Workspace({"f": "\n".join(lines) + "\n"}), 0, ""
    while offset is not None:
        page = workspace.read("f", offset, 7)
        assert len(page) < 16_100
        seen += "".join(re.findall(r"^\d+\t(.*)", page, re.MULTILINE))
        offset = int(more[1]) if (more := re.search(r"offset=(\d+)", page)) else None
    assert seen == "".join(lines)


@quick
@given(
    st.text("ab.+", min_size=1, max_size=5),
    st.lists(st.sampled_from(["a", "b", ".", "+", "*", "?", "[a-b]", "[!a]"]), max_size=4),
)
def test_a_glob_fits_the_names_that_the_standard_library_says(name, parts):
    pattern = "".join(parts)
    assert (Workspace({name: ""}).glob(pattern) == name) == fnmatchcase(name, pattern)
