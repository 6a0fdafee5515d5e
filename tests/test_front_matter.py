"""Front matter as it is written in real repositories."""

import pytest

from orchestrator.errors import InvalidInputError
from orchestrator.front_matter import decode_text, parse_markdown


@pytest.mark.parametrize(
    "description",
    [
        "Use it when: the tests fail. Examples: <example>Context: a bug</example>",
        'Examples:\n\n<example>\nContext: a bug\nuser: "Fix it"\nassistant: "Yes"\nuser: "Now"\n</example>',
        "[urgent] fixes issue #12",
    ],
)
def test_description_that_is_not_valid_yaml_is_text(description):
    file = parse_markdown(f"---\nname: fixer\ndescription: {description}\nmodel: sonnet\n---\nFix.\n", "a.md")

    assert file.front_matter.values == {"name": "fixer", "description": description, "model": "sonnet"}
    assert file.body == "Fix."


@pytest.mark.parametrize(
    "value",
    ["**/*.{ts,tsx}, lib/**", "\n  - **/*.{ts,tsx}\n  - lib/**", '["**/*.{ts,tsx}", "lib/**"]'],
)
def test_list_forms(value):
    assert parse_markdown(f"---\npaths: {value}\n---\n", "a.md").get_list("paths") == ["**/*.{ts,tsx}", "lib/**"]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_bom_crlf_and_letter_case(encoding):
    file = parse_markdown(decode_text("\r\n--- \r\nHidden: TRUE\r\n---\r\né\r\n---\r\nb".encode(encoding)), "a.md")

    assert file.get_flag("hidden")
    assert file.body == "é\n---\nb"


def test_error_keeps_its_line_after_a_quoted_description():
    with pytest.raises(InvalidInputError, match=r"a\.md, line 5: duplicate key 'name'"):
        parse_markdown("---\ndescription: a: b\nMore\nname: a\nname: b\n---\n", "a.md")
