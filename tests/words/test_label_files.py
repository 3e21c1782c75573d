"""The label files hold one row for each word, and the build refuses any that do not."""

import pytest

from lexicons.build import __main__ as command
from lexicons.build import fetch
from lexicons.build.label_files import read_labels

FILES = sorted(command.LABELS.glob("*.tsv"))
HEADER = "# Model-labelled.\n"


@pytest.fixture
def folder(tmp_path, monkeypatch):
    """Label files with no rows, for a build that can neither download nor write the real data."""
    folder = tmp_path / "labels"
    folder.mkdir()
    for file in FILES:
        (folder / file.name).write_text(HEADER)
    monkeypatch.setattr(command, "LABELS", folder)
    monkeypatch.setattr(command, "BASE", tmp_path / "base")
    monkeypatch.setattr(fetch.Package, "files", lambda *_: pytest.fail("The labels were accepted."))
    return folder


def build_failure():
    with pytest.raises(SystemExit) as failure:
        command.main([])
    return failure.value.code


def rows_of(file):
    return [line for line in file.read_text("utf-8").splitlines() if not line.startswith("#")]


def test_the_committed_files_are_accepted():
    assert read_labels(command.LABELS).kids["cat"] == "kids"


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_file_is_sorted_and_has_a_header(file):
    words = [row.split("\t")[0] for row in rows_of(file)]
    assert words == sorted(words)
    text = file.read_text("utf-8")
    assert text.startswith("# Model-labelled. ")
    assert "\n# Column 1: " in text


@pytest.mark.parametrize("file", FILES, ids=lambda file: file.name)
def test_a_repeated_word_fails_the_build_even_with_the_same_value(folder, file):
    first, second, *_ = rows_of(file)
    (folder / file.name).write_text(f"{HEADER}{first}\n{second}\n{first}\n", "utf-8")
    word = first.split("\t")[0]
    assert f"{file.name}: '{word}' is on both line 2 and line 4." in build_failure()


def test_a_later_row_cannot_overrule_an_earlier_one(folder):
    (folder / "kids.tsv").write_text(f"{HEADER}cat\tkids\ncat\tolder\n")
    assert build_failure() == (
        "In lexicons/build/labels/, kids.tsv: 'cat' is on both line 2 and line 3. Keep one row."
    )


@pytest.mark.parametrize(
    ("name", "row"),
    [
        ("kids.tsv", "cat"),
        ("kids.tsv", "cat kids"),
        ("kids.tsv", "cat\tkids\tolder"),
        ("kids.tsv", "Cat\tkids"),
        ("kids.tsv", "cat \tkids"),
        ("kids.tsv", "\tkids"),
        ("kids.tsv", ""),
        ("word-of-the-day.tsv", "cat"),
    ],
)
def test_a_malformed_row_fails_the_build(folder, name, row):
    (folder / name).write_text(f"{HEADER}{row}\n")
    message = build_failure()
    assert f"{name}, line 2: expected " in message
    assert repr(row) in message


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("editor-scores.tsv", "9.5"),
        ("familiarity.tsv", "0"),
        ("familiarity.tsv", "3*"),
        ("familiarity.tsv", "nan"),
        ("families.tsv", "two words"),
        ("flagged-senses.tsv", "0"),
        ("kids.tsv", "kid"),
        ("kids.tsv", ""),
        ("kids-senses.tsv", "a pet"),
        ("modern.tsv", "cats, catted"),
        ("names.tsv", "place"),
        ("sensitivity.tsv", "rude"),
        ("usage.tsv", "slang"),
        ("usual-senses.tsv", "-1"),
    ],
)
def test_an_unknown_value_fails_the_build(folder, name, value):
    (folder / name).write_text(f"{HEADER}cat\t{value}\n")
    assert f"{name}, line 2: 'cat' has the unknown value '{value}'. Expected " in build_failure()


@pytest.mark.parametrize("name", ["kids-2.tsv", "more/kids.tsv"])
def test_a_file_that_the_build_would_not_read_fails_it(folder, name):
    (folder / name).parent.mkdir(exist_ok=True)
    (folder / name).write_text(f"{HEADER}cat\tkids\n")
    assert f"{name} is not a label file." in build_failure()


def test_a_missing_file_fails_the_build(folder):
    (folder / "kids.tsv").unlink()
    assert "kids.tsv cannot be read" in build_failure()
