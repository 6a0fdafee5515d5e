"""Shows commands the user's package manager configuration, without its logins."""

import logging
import os
import shutil
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from functools import cache
from pathlib import Path

from orchestrator.records.check_results import SandboxDenial
from orchestrator.sandbox.network.indexes.config import IndexConfig, UserFile
from orchestrator.sandbox.network.indexes.loader import CA_VARIABLES, PROXY_VARIABLES

logger = logging.getLogger(__name__)

# The sandbox builds its own /dev, so files can be added there whichever paths are granted.
_BUNDLE_PATH = "/dev/gateway/certificates.pem"
_TRUST_STORE_PATH = "/dev/gateway/certificates.p12"
_TRUST_STORE_PASSWORD = "changeit"  # Java's default. The store has only public certificates.
_BUNDLE_VARIABLES = (*CA_VARIABLES, "PIP_CERT", "npm_config_cafile", "CARGO_HTTP_CAINFO", "GIT_SSL_CAINFO")


class ToolConfig:
    """The environment of a shell, and the files to mount in it. The variables in `kept_names` are not changed."""

    def __init__(
        self, config: IndexConfig, env: Mapping[str, str], kept_names: tuple[str, ...], *, has_gateway: bool
    ) -> None:
        self._config = config
        self._has_gateway = has_gateway
        self.files = {
            str(file.get_path(env) if isinstance(file, UserFile) else file): content
            for file, content in config.files.items()
            if "HOME" in env or not isinstance(file, UserFile)
        }
        self.env = dict(env) | {name: value for name, value in config.env.items() if name not in kept_names}
        if has_gateway:
            for name in set(PROXY_VARIABLES).difference(kept_names):  # The gateway uses the proxy in their place.
                self.env.pop(name, None)
            self._trust_gateway()
        else:
            for login in config.logins:
                _log_withheld_login(login.origin.host)

    def explain_withheld_logins(self, output: str) -> list[SandboxDenial]:
        """Return a denial for each index without its login that the `output` of a failed command mentions."""
        hosts = () if self._has_gateway else dict.fromkeys(login.origin.host for login in self._config.logins)
        return [
            SandboxDenial(subject=host, description=_describe_withheld_login(host)) for host in hosts if host in output
        ]

    def write_user_files(self, writable_directories: tuple[Path, ...]) -> None:
        """Write the files that are in `writable_directories`, for a sandbox that cannot mount them."""
        host_paths = {file.get_path(os.environ) for file in self._config.files if isinstance(file, UserFile)}
        for file, content in self._config.files.items():
            if isinstance(file, UserFile) and (path := file.get_path(self.env)) not in host_paths:
                roots = [parent for parent in path.parents if parent.resolve() in writable_directories]
                try:
                    if roots:
                        _write_without_symlinks(roots[-1], path.relative_to(roots[-1]), content)
                except OSError as error:
                    logger.warning("Cannot write the package manager configuration %s: %s", path, error)

    def _trust_gateway(self) -> None:
        from orchestrator.sandbox.network import tls

        # The system's files serve the programs that a build tool starts with an empty environment.
        bundle_paths = (_BUNDLE_PATH, *map(str, tls.list_system_bundles()))
        self.files |= dict.fromkeys(bundle_paths, tls.build_trust_bundle(self._config))
        self.env |= dict.fromkeys(_BUNDLE_VARIABLES, _BUNDLE_PATH)
        self.env.pop("NPM_CONFIG_CAFILE", None)
        if "JAVA_HOME" in self.env or shutil.which("java", path=self.env.get("PATH")):
            self.files[_TRUST_STORE_PATH] = tls.build_java_trust_store(self._config, _TRUST_STORE_PASSWORD)
            options = f"-Djavax.net.ssl.trustStore={_TRUST_STORE_PATH}"
            options += f" -Djavax.net.ssl.trustStorePassword={_TRUST_STORE_PASSWORD}"
            for name in ("MAVEN_OPTS", "GRADLE_OPTS"):
                self.env[name] = f"{self.env.get(name, '')} {options}".lstrip()


def _describe_withheld_login(host: str) -> str:
    return (
        f"The sandbox withholds your login for the package index at {host}. "
        "It can add a login only with `isolation: full`, and not with `network: on`."
    )


@cache
def _log_withheld_login(host: str) -> None:
    logger.warning("%s", _describe_withheld_login(host))


def _write_without_symlinks(root: Path, relative_path: Path, content: bytes) -> None:
    """Write a file in a directory in which commands may have left symbolic links."""
    with ExitStack() as stack:
        directory = os.open(root, os.O_DIRECTORY)
        stack.callback(os.close, directory)
        for name in relative_path.parent.parts:
            with suppress(FileExistsError):
                os.mkdir(name, dir_fd=directory)
            directory = os.open(name, os.O_DIRECTORY | os.O_NOFOLLOW, dir_fd=directory)
            stack.callback(os.close, directory)
        with suppress(FileNotFoundError):
            os.unlink(relative_path.name, dir_fd=directory)
        descriptor = os.open(relative_path.name, os.O_WRONLY | os.O_CREAT | os.O_EXCL, 0o644, dir_fd=directory)
        stack.callback(os.close, descriptor)
        os.write(descriptor, content)
