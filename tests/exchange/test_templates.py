import csv
import html
import io
import json
import multiprocessing
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from editor.exchange.sheets.table import unguarded
from editor.exchange.templates import limits, memory, worker
from editor.exchange.templates.rendering import Output, render
from editor.messages.errors import BadInput

NAME = "templates/day.j2"
TITLES = [
    'Say "hi" \\ it\'s\n\ta `${x}` </script><!-- & é 😀 \u2028\x01 {{ 7 * 7 }} {% raw %}.',
    "{x}",
    "NaN",
    "ends in \\",
]
PUZZLES = [{"number": 1, "theme": {"title": "Pets"}}, {"number": 2}]
FOR_EVER = "{% for a in range(99999) %}{% for b in range(99999) %}{% endfor %}{% endfor %}"


def rendered(source, file="day.txt", puzzles=PUZZLES):
    return render(source, NAME, puzzles, [Output(file, index) for index in range(len(puzzles))])


def made(source, file="day.txt", **puzzle):
    """Renders a harmless template in this process, which is quicker."""
    [content] = worker.make_files(source, [puzzle], [(file, 0)])
    assert isinstance(content, bytes), content
    return content.decode()


def fault(source, file="day.txt", **puzzle):
    [(line, cause, _)] = worker.make_files(source, [puzzle], [(file, 0)])
    return line, cause


def message_of(result):
    assert isinstance(result, BadInput)
    assert result.code == "bad_template"
    return result.message


def test_it_makes_files_of_one_puzzle_and_of_all_from_a_thread():
    source = (
        '{"count": {{ puzzles[-1].number }}, "own": {{ puzzle is defined and puzzle.number }}}\n'
    )
    outputs = [Output("1.json", 0), Output("index.json", None), Output("1.txt", 1)]
    with ThreadPoolExecutor() as pool:
        results = pool.submit(render, source, NAME, PUZZLES, outputs).result()
    assert results == [b'{"count": 2, "own": %s}\n' % own for own in (b"1", b"false", b"2")]
    assert render(source, NAME, PUZZLES, []) == []


def test_the_calling_process_never_loads_jinja():
    script = (
        "import sys; from editor.exchange.templates.rendering import Output, render;"
        "print(render('{{ 1 }}{{ x }}', 't', [], [Output('a', None)])[0].code);"
        "print('jinja2' in sys.modules)"
    )
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.split() == ["bad_template", "False"]


def test_a_fault_in_one_file_names_its_place_and_spares_the_others():
    results = rendered("\n{{ puzzle.theme.title }}", puzzles=PUZZLES[::-1])
    assert message_of(results[0]).startswith(
        f"{NAME}, line 2: It cannot make day.txt. There is no key 'theme'."
    )
    assert results[1] == b"\nPets"


def test_a_syntax_error_is_given_for_every_file():
    first, second = map(message_of, rendered("\n\n{% if %}"))
    assert first == second
    assert first.startswith(f"{NAME}, line 3: Expected an expression")


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{% include 'a' %}", "cannot include, import or extend"),
        ("{% import 'a' as a %}", "cannot include, import or extend"),
        ("{% from 'a' import b %}", "cannot include, import or extend"),
        ("{% extends 'a' %}", "cannot include, import or extend"),
        ("{{ puzzle.__class__ }}", "may only read"),
        ("{% if puzzle.__class__ %}{% endif %}", "may only read"),
        ("{{ puzzles.append(1) }}", "may only read"),
        ("{{ puzzles|random }}", "No filter named 'random'"),
        ("{{ lipsum() }}", "'lipsum' is undefined"),
        ("{% if puzle %}{% endif %}", "'puzle' is undefined"),
        ("{{ [puzzle.theme]|tojson }}", "no key 'theme'"),
        ("{% for word in puzzle.words %}{% endfor %}", "no key 'words'"),
        ("{{ 'text'.title }}", "prints a function"),
        ("{{ 1 / 0 }}", "Division by zero"),
    ],
)
@pytest.mark.parametrize("file", ["a.txt", "a.json", "a.html"])
def test_what_a_template_may_not_do(source, cause, file):
    line, given = fault(f"\n{source}", file)
    assert line == 2
    assert cause in given


def test_a_template_may_ask_about_a_missing_key():
    source = (
        "{% if puzzle.theme or puzzle.theme.title or puzzle['theme']['title'] %}themed{% endif %}"
        "{{ puzzle.theme is defined }} {{ puzzle.theme.title|default('plain') }}"
        " {{ puzzles|selectattr('theme')|list }}{{ ',' if false }} {{ puzzle.items }}"
    )
    assert made(source, "a.js", items=3) == "false plain [] 3"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("{{ 'a' * 10**10 }}", limits.TOO_MUCH_MEMORY),
        ("{{ 'a'|center(10**10) }}", limits.TOO_MUCH_MEMORY),
        (
            "{% set n = namespace(s='a') %}"
            "{% for i in range(34) %}{% set n.s = n.s ~ n.s %}{% endfor %}",
            limits.TOO_MUCH_MEMORY,
        ),
        ("{% macro m() %}{{ m() }}{% endmacro %}{{ m() }}", limits.TOO_DEEP),
        ("{{ " + "(" * 5000 + "1" + ")" * 5000 + " }}", limits.TOO_DEEP),
        ("{% for i in range(99999) %}{{ 'a' * 999 }}{% endfor %}", limits.FILE_TOO_LARGE),
        ("{{ 'é' * 11000000 }}", limits.FILE_TOO_LARGE),
    ],
    ids=["repeat", "center", "doubling", "recursion", "brackets", "large", "large as bytes"],
)
def test_a_template_that_passes_a_limit_is_refused_for_every_file(source, cause):
    assert [message_of(result).endswith(cause) for result in rendered(source)] == [True, True]


@pytest.mark.parametrize("endless", [FOR_EVER, "{{ 10 ** (10 ** (8 + puzzle.number)) }}"])
def test_a_timeout_keeps_the_files_made_and_leaves_no_process(monkeypatch, endless):
    monkeypatch.setattr(limits, "SECONDS_FOR_A_FILE", 2)
    before = multiprocessing.active_children()
    source = "{% if puzzle.number == 2 %}" + endless + "{% endif %}made"
    first, *rest = rendered(source, puzzles=PUZZLES * 2)
    assert first == b"made"
    assert list(map(message_of, rest)) == [f"{NAME}: {limits.TOO_SLOW}"] * 3
    assert multiprocessing.active_children() == before


def test_all_the_files_together_have_a_limit_of_time(monkeypatch):
    monkeypatch.setattr(limits, "seconds_for_all", lambda files: 0)
    assert message_of(rendered("quick")[-1]).endswith(limits.TOO_SLOW)


def test_all_the_files_together_have_a_limit_of_size(monkeypatch):
    monkeypatch.setattr(limits, "MOST_BYTES_IN_ALL", 7)
    replies = list(worker.make_files("abc", [], [("a", None)] * 5))
    assert replies == [b"abc", b"abc", (None, limits.ALL_TOO_LARGE, True)]


def test_memory_is_watched_where_the_system_has_no_cap(monkeypatch):
    monkeypatch.setattr(memory, "NEEDS_WATCHING", True)
    monkeypatch.setattr(memory, "held_by", lambda process_id: 10**10)
    assert message_of(rendered(FOR_EVER)[0]).endswith(limits.TOO_MUCH_MEMORY)


@pytest.mark.skipif(not shutil.which("/bin/ps"), reason="needs ps")
def test_the_memory_of_a_process_is_read_in_bytes():
    assert 10**7 < memory.held_by(os.getpid()) < 10**10


@pytest.mark.parametrize("file", ["a.json", "a.js", "A.MJS"])
@pytest.mark.parametrize(
    "source",
    [
        '"{{ t }}"',
        "{{ t|tojson }}",
        '{% macro m(x) %}"{{ x }}"{% endmacro %}{{ m(t) }}',
        "{% macro m(x) %}\n {{ x|tojson }}\n{% endmacro %}{{ m(t)|trim|indent(2) }}",
        "{% macro m(x) %}{{ x }}{% endmacro %}{{ m(t)|tojson }}",
        '{% macro m(x) %}\n {{ x }}\n{% endmacro %}"{{ m(t)|trim }}"',
        '{% macro m() %}"{{ caller() }}"{% endmacro %}{% call m() %}{{ t }}{% endcall %}',
        '{% set x %}{{ t }}{% endset %}"{{ x }}"',
        '{% set x %}{{ t[:6] }}{% endset %}"{{ x ~ t[6:] }}"',
        "{% set x %}{{ t[:6] }}{% endset %}{{ [x, t[6:]]|join|tojson }}",
        '"{{ t|list|join }}"',
        "{{ [t]|map('tojson')|join(', ') }}",
        "{{ ' ' ~ t|tojson }}",
        "{{ '\"'|safe ~ t ~ '\"'|safe }}",
    ],
)
def test_text_survives_json_and_javascript(source, file):
    for title in TITLES:
        assert json.loads(made("{% set t = puzzle.t %}" + source, file, t=title)) == title


def test_a_block_of_literal_text_can_be_turned_into_json():
    source = '{% set x %}a "b"\n\\{% endset %}{{ x|tojson }}'
    assert json.loads(made(source, "a.json")) == 'a "b"\n\\'


def test_indent_moves_the_lines_of_code_and_not_those_of_a_value():
    source = '{% filter indent(2) %}[\n"{{ puzzle.t }}"\n]{% endfilter %}'
    assert made(source, "a.json", t="a\nb") == '[\n  "a\\nb"\n  ]'


def test_text_cannot_end_a_javascript_string_or_a_script():
    for source in ("{{ puzzle.t }}", "{{ puzzle.t|tojson }}", "{{ puzzle }}"):
        assert not set(made(source, "a.js", t=TITLES[0])) & set("'`$<\n\u2028")
    assert made("`${a} ${{ puzzle.t }}` < 'b'", "a.js", t="{x}") == "`${a} $\\u007bx}` < 'b'"


def test_a_value_cannot_pass_for_a_stand_in():
    assert rendered('"{{ puzzle.t }}"', "a.json", [{"t": "\ud822"}]) == [b'"?"']


def test_bare_values_are_json_with_their_keys_in_order():
    value = {"z": [True, None, 1.5, 'é"'], "a": {}}
    source = "[{{ puzzle }}, {{ puzzle|tojson }}, {{ true }}, {{ none }}, {{ 'ab'|map('upper') }}]"
    expected = json.dumps([value, value, True, None, ["A", "B"]], ensure_ascii=False)
    assert made(source, "a.json", **value) == expected
    assert made("{{ puzzle|tojson(2) }}", "a.json", z=1, a=2) == '{\n  "z": 1,\n  "a": 2\n}'


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ('{\n"a": }', "line 2, column 6"),
        ('["NaN",\n {{ puzzle.n }}]', "line 2, column 2: JSON has no NaN"),
        ("[-Infinity]", "line 1, column 2"),
        ("", "empty"),
    ],
)
def test_a_json_file_must_be_valid(source, cause):
    _, given = fault(source, "a.json", n=float("nan"))
    assert given.startswith("It cannot make a.json.")
    assert cause in given


@pytest.mark.parametrize("suffix", ["html", "htm", "xml", "svg", "rss", "atom"])
def test_markup_is_escaped_once(suffix):
    source = "{% macro m(x) %} <b>{{ x }}</b> {% endmacro %}{{ m(puzzle.t)|trim }}"
    inside = made(source, f"a.{suffix}", t=TITLES[0]).removeprefix("<b>").removesuffix("</b>")
    assert not set(inside) & set("<>\"'")
    assert html.unescape(inside) == TITLES[0]


def test_json_in_a_page_cannot_end_its_script():
    text = made("{{ puzzle|tojson }}", "a.html", z=TITLES[0], a=1)
    assert not set(text) & set("<>&'")
    assert list(json.loads(text).items()) == [("z", TITLES[0]), ("a", 1)]


@pytest.mark.parametrize(("file", "delimiter"), [("a.csv", ","), ("a.csv", ";"), ("a.tsv", "\t")])
@pytest.mark.parametrize("title", [*TITLES, "=1+1", "@a", " +1", "a,=b;=c\t=d\r\n=e", '"', ""])
def test_a_value_stays_text_in_its_own_cell(file, delimiter, title):
    cells = ["{{ puzzle.t }}", '"{{ puzzle.t }}"', "{{ '' }}{{ puzzle.t }}!", "{{ -1 }}"]
    text = made(f"{delimiter.join(cells)}\n" * 2, file, t=title)
    first, second = csv.reader(io.StringIO(text, newline=""), delimiter=delimiter, strict=True)
    assert first == second
    assert list(map(unguarded, first)) == [title, title, f"{title}!", "-1"]
    assert first[-1] == "-1"
    assert not any(cell.lstrip().startswith(("=", "+", "@")) for cell in first)


def test_other_files_get_text_as_it_is():
    assert made("{{ puzzle.t }}\n", "a.txt", t=TITLES[0]) == f"{TITLES[0]}\n"
