"""Reads the repositories of Maven and Gradle."""

import re
import shutil
from pathlib import Path
from xml.etree import ElementTree

from orchestrator.sandbox.network.indexes.config import (
    SECRET_KEY,
    ConfigFile,
    IndexConfig,
    UserFile,
    skip_invalid_file,
)
from orchestrator.sandbox.network.indexes.model import encode_basic_login, remove_url_logins

_USER_SETTINGS = UserFile("HOME", ".m2/settings.xml")
_REPOSITORY_PATHS = (".//repositories/repository", ".//pluginRepositories/pluginRepository", "mirrors/mirror")
_GRADLE_REPOSITORY = re.compile(r"\bmaven\s*(?:\(|\{[^{}]*?[uU]rl\b)[^\"'{}]*[\"'](https?://[^\"']+)")


def read_user_config(config: IndexConfig) -> None:
    """Add the mirrors and repositories in the user's and the installation's settings.xml."""
    for file in _list_settings_files(config):
        if text := config.read_file(file):
            with skip_invalid_file(file):
                _read_settings(config, file, text)


def find_maven_home(search_path: str | None) -> Path | None:
    """Return the directory of the Maven installation on `search_path`."""
    executable = shutil.which("mvn", path=search_path)
    return Path(executable).resolve().parent.parent if executable else None


def read_pom(config: IndexConfig, text: str) -> None:
    """Add the repositories of a pom.xml."""
    if "epositories>" in text:
        for url, authorization in _list_repositories(config, _parse_xml(text)):
            config.add_index("maven", url, authorization)


def read_gradle_script(config: IndexConfig, text: str) -> None:
    """Add the Maven repositories that a Gradle script names by a literal URL."""
    for url in _GRADLE_REPOSITORY.findall(text):
        config.add_index("maven", url)


def read_wrapper_properties(config: IndexConfig, text: str) -> None:
    """Add the repository from which Maven's wrapper downloads Maven."""
    for url in re.findall(r"^distributionUrl\s*=\s*(\S+)/org/apache/maven/", text, re.M):
        config.add_index("maven", url.replace("\\", ""))


def _list_settings_files(config: IndexConfig) -> list[ConfigFile]:
    maven_home = find_maven_home(config.environ.get("PATH"))
    return [*([(maven_home / "conf/settings.xml").resolve()] if maven_home else []), _USER_SETTINGS]


def _read_settings(config: IndexConfig, file: ConfigFile, text: str) -> None:
    root = _parse_xml(text)
    for url, authorization in _list_repositories(config, root):
        config.add_user_index("maven", url, authorization)
    if {"*", "central", "external:*"} & {
        name.strip() for element in root.findall("mirrors/mirror/mirrorOf") for name in (element.text or "").split(",")
    }:
        config.redirected_tools.add("mvn")
    private_elements = [
        (parent, child)
        for parent in root.iter()
        for child in parent
        if child.tag in ("server", "proxy", "localRepository") or SECRET_KEY.search(child.tag)
    ]
    for parent, child in private_elements:
        parent.remove(child)
    for element in root.iter("url"):
        element.text = config.expand_variables(element.text or "") if "${env." in (element.text or "") else element.text
    has_login = bool(private_elements) or remove_url_logins(text) != text
    config.add_file(file, ElementTree.tostring(root, encoding="unicode"), has_login=has_login)


def _list_repositories(config: IndexConfig, root: ElementTree.Element) -> list[tuple[str, str | None]]:
    """Return the URL and the login of each repository that is not blocked."""
    elements = [element for path in _REPOSITORY_PATHS for element in root.findall(path)]
    return [
        (_get_text(config, element, "url"), _find_server_login(config, _get_text(config, element, "id")))
        for element in elements
        if _get_text(config, element, "blocked") != "true"
    ]


def _find_server_login(config: IndexConfig, server_id: str) -> str | None:
    for text in filter(None, map(config.read_file, reversed(_list_settings_files(config)))):
        for server in _parse_xml(text).findall("servers/server"):
            if _get_text(config, server, "id") == server_id and (password := _get_text(config, server, "password")):
                return encode_basic_login(_get_text(config, server, "username"), password)
    return None


def _get_text(config: IndexConfig, element: ElementTree.Element, tag: str) -> str:
    return config.expand_variables(element.findtext(tag, "").strip())


def _parse_xml(text: str) -> ElementTree.Element:
    root = ElementTree.fromstring(text.strip())
    for element in root.iter():
        element.tag = element.tag.rpartition("}")[2]
    return root
