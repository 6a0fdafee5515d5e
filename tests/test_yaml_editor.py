"""Editing a YAML file changes the given values and nothing else."""

import copy
import itertools
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from orchestrator.errors import InvalidInputError
from orchestrator.yaml_editor import edit_yaml
from orchestrator.yaml_loader import YamlDocument


def apply_changes(source, changes):
    """Return `source` with `changes`, which are by dotted path, and the values that it should then have."""
    values = YamlDocument(source, "file").values
    for path, new_value in changes.items():
        *parent_keys, key = path.split(".")
        parent = values
        for parent_key in parent_keys:
            if not isinstance(parent.get(parent_key), dict):
                parent[parent_key] = {}
            parent = parent[parent_key]
        if new_value is None:
            parent.pop(key, None)
        else:
            parent[key] = copy.deepcopy(new_value)
    return edit_yaml(source, values, "file"), values


@pytest.mark.parametrize(
    ("before", "changes", "expected"),
    [
        ("---\nA:    'x'   # c\nb: [1,2]\n", {"a": "it's"}, "---\nA:    'it''s'   # c\nb: [1,2]\n"),
        ("a:\n    # c\n    b: x\n    # d\ne: y\n", {"a.f": "z"}, "a:\n    # c\n    b: x\n    f: z\n    # d\ne: y\n"),
        ("a:  # c\n  # d\ne: y\n", {"a.b": "x"}, "a:  # c\n  b: x\n  # d\ne: y\n"),
        ("a: x  # c\n# d\nb: y\n", {"a": None}, "# c\n# d\nb: y\n"),
        ("a: |\n  x\nb:\n  c: y\n  # d\n", {"b": None}, "a: |\n  x\n# d\n"),
        ("a:\n  b: x\n", {"a.b": None}, "a: {}\n"),
        ("---\na: x\n", {"a": None}, "---\n"),
        ("# c", {"a": True}, "# c\na: true\n"),
        ("a: |\n  x", {"b": "y"}, "a: |-\n  x\nb: y\n"),
        ("a:\n  b: |\n    x\nc: y\n", {"a": "z"}, "a: z\nc: y\n"),
        ("a: x\n...\n", {"b": 3}, "a: x\nb: 3\n...\n"),
        ("{a: x, b: y}", {"a": None, "c.d": "z"}, "{b: y, c: {d: z}}"),
        ("a: x\t\nb: y\n", {"b": "z"}, "a: x\t\nb: z\n"),
        ("a: >  # c\n    x\n\nb: y\n", {"a": "p\n\nq"}, "a: |-  # c\n    p\n\n    q\n\nb: y\n"),
        ("a: x\n", {"a": "null", "b": "Fix #12\nnow"}, "a: 'null'\nb: \"Fix #12\\nnow\"\n"),
        ("a: &n x\nb: *n\nc: y\n", {"c": "z"}, "a: &n x\nb: *n\nc: z\n"),
        ("a: &n x\nb: *n\nc: *n\n", {"b": "z"}, "a: &n x\nb: z\nc: *n\n"),
        ("a: &n x\nb: *n\n", {"a": "z"}, "a: &n z\nb: x\n"),
        ("a: &n\n  K: x\nb: *n\n", {"a": None}, "b: {K: x}\n"),
        ("a: &n\n  k: x\nb: *n\n", {"b.l": "y"}, "a: &n\n  k: x\nb: {k: x, l: y}\n"),
    ],
)
def test_edit_is_minimal(before, changes, expected):
    edited, _ = apply_changes(before.encode(), changes)

    assert edited.decode() == expected


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le", "utf-16-be"])
def test_file_encoding_is_preserved(encoding):
    edited, _ = apply_changes("\ufeffa: é\r\nb: x\r\n".encode(encoding), {"b": "y", "c.d": "ü"})

    assert edited == "\ufeffa: é\r\nb: y\r\nc:\r\n  d: ü\r\n".encode(encoding)


def test_edit_that_cannot_be_read_back_is_refused():
    with pytest.raises(InvalidInputError, match="Edit the file by hand"):
        apply_changes(b"a: !!null x\n", {"a": "y"})


VALUE_TEMPLATES = [
    " plain",
    "   'single # quoted'  COMMENT",
    ' "double\\tquoted"',
    "  COMMENT",
    " ~",
    " [one,two]",
    " {a: x,  B: 'y'}  COMMENT",
    " {  COMMENT\n   a: x,  COMMENT\n   b: ,\n   c: [y, z],\n  }",
    "\n- one  COMMENT\n- two",
    " |  COMMENT\n   first\n\n   second",
    " >-\n  folded\n  text\n",
    " wrapped\n  text",
    " &ANCHOR shared",
    " &ANCHOR {a: shared}",
    " *ALIAS",
]
KEYS = st.sampled_from("abc")
TEXTS = st.text(st.sampled_from("a1 \n\t#:-?,'\"[{&*!|>%é\x85\u2028"), max_size=6) | st.sampled_from(
    ["null", "~", "off"]
)
CHANGES = st.dictionaries(
    st.lists(KEYS, min_size=1, max_size=3).map(".".join),
    st.none() | TEXTS | st.lists(TEXTS, max_size=2) | st.dictionaries(KEYS, TEXTS, max_size=2),
    min_size=1,
    max_size=3,
)


@st.composite
def build_file(draw):
    """Return a file with numbered comments, in a mixture of styles."""
    numbers = itertools.count()
    anchors = []

    def build_lines(depth):
        lines = []
        for key in draw(st.lists(KEYS, min_size=1, unique=True)):
            lines += draw(st.sampled_from([[], [""], ["COMMENT"]]))
            spelled_key = draw(st.sampled_from([key, key.upper(), f'"{key}"']))
            if depth < 2 and draw(st.booleans()):
                indentation = " " * draw(st.integers(1, 4))
                lines.append(f"{spelled_key}:{draw(st.sampled_from(['', ' COMMENT']))}")
                lines += [indentation + line for line in (*build_lines(depth + 1), "COMMENT")]
                continue
            template = draw(st.sampled_from(VALUE_TEMPLATES if anchors else VALUE_TEMPLATES[:-1]))
            if "ANCHOR" in template:
                anchors.append(f"n{next(numbers)}")
            lines += f"{spelled_key}:{re.sub('ANCHOR|ALIAS', ''.join(anchors[-1:]), template)}".split("\n")
        return lines

    newline = draw(st.sampled_from(["\n", "\r\n"]))
    text = newline.join(build_lines(0)) + draw(st.sampled_from(["", newline]))
    return re.sub("COMMENT", lambda _: f"# note {next(numbers)}.", text).encode()


@given(build_file(), CHANGES)
def test_any_edit_yields_expected_values(source, changes):
    edited, expected_values = apply_changes(source, changes)

    assert YamlDocument(edited, "file").values == expected_values


@given(build_file(), CHANGES)
def test_any_edit_keeps_all_comments(source, changes):
    edited, _ = apply_changes(source, changes)

    assert sorted(re.findall(rb"# note \d+\.", edited)) == sorted(re.findall(rb"# note \d+\.", source))


@given(build_file(), CHANGES)
def test_any_edit_keeps_text_of_other_top_level_keys(source, changes):
    source += b"" if source.endswith(b"\n") else b"\n"  # Otherwise a final block scalar needs `|-`.
    changed_keys = {path[0] for path in changes}
    sections = re.split(r'(?im)^(?="?[abc]"?:)', source.decode())[1:]
    # An alias of a changed value is rewritten, so that its own value stays.
    unchanged = [section for section in sections if section.lstrip('"')[0].lower() not in changed_keys]
    patterns = [re.sub(r"\\\*n\d+", ".+", re.escape(section)) for section in unchanged]

    edited, _ = apply_changes(source, changes)

    assert re.search(".*".join(patterns), edited.decode(), re.DOTALL)
