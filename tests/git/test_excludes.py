"""The detection of secrets in the content of ignored files."""

import pytest

from orchestrator.git.excludes import contains_secret


@pytest.mark.parametrize(
    ("content", "is_secret"),
    [
        ("id = AKIA" + "A" * 16, True),
        ("Bearer sk-" + "a" * 40, True),
        ("ghp_" + "a" * 36, True),
        ("DB_PASSWORD=hunter2hunter2\r\nPORT=1", True),
        ('{"apiKey": "abcdefghij"}', True),
        ("postgres://app:hunter2@localhost/app", True),
        ("class = 'task-" + "a" * 40 + "'", False),
        ("password = read_password()", False),
        ('token: "${TOKEN_FROM_ENV}"', False),
        ('HEADER = "-----BEGIN PRIVATE KEY-----"', False),
    ],
)
def test_secret_content(tmp_path, content, is_secret):
    file = tmp_path / "file"
    file.write_text(content)

    assert contains_secret(file) == is_secret
