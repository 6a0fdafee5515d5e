"""Real package managers install from the indexes that the user has configured, and never hold the login."""

import gzip
import hashlib
import io
import json
import os
import tarfile
import zipfile

import pytest

from orchestrator.sandbox.network.indexes.loader import get_index_variables, load_index_config
from orchestrator.sandbox.network.indexes.model import encode_basic_login
from orchestrator.sandbox.network.indexes.project_files import snapshot_checkout_files
from tests.harness.required_programs import require_programs
from tests.harness.workspaces import WorkspaceHarness
from tests.workspace.package_index import build_package_responses, install_pnpm, serve_static_files

PASSWORD = "canary-password"
BASIC_LOGIN = encode_basic_login("user", PASSWORD)
PIP_INSTALL = "python3 -m pip install --no-cache-dir --retries 0 --target installed host"
UV_INSTALL = "uv pip install --no-cache --target installed host"
PRINT_CONFIGURATION = 'env; find "$HOME" -type f -size -20k -exec cat {} +'


@pytest.fixture
def write_home_files(home):
    def write_files(files):
        for name, text in files.items():
            (home / name).parent.mkdir(parents=True, exist_ok=True)
            (home / name).write_text(text)

    return write_files


@pytest.fixture
def assert_installs(run_sandboxed):
    def assert_command_passes(command, **sandbox):
        require_programs(command)
        job = run_sandboxed(f"{command} && echo && {{ {PRINT_CONFIGURATION}; }} | grep -ac {PASSWORD}", **sandbox)
        assert job.output.get_text().splitlines()[-1] == "0", job.output.get_text()

    return assert_command_passes


def serve_packages(remote_hosts, index_url, authorization):
    """Serve an index with a separate download host, and return the latter."""
    download_url = "https://files.test"
    index = remote_hosts.serve_url(index_url, authorization)
    files = remote_hosts.serve_url(download_url)
    index.responses = files.responses = build_package_responses(download_url)
    return files


def build_zip(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return buffer.getvalue()


@pytest.mark.network
def test_default_indexes_need_no_configuration(run_sandboxed, project):
    os.environ["PATH"] += f"{os.pathsep}{install_pnpm(project)}"
    project.write_files({"a/package.json": "{}", "b/package.json": "{}"})
    job = run_sandboxed(
        "python3 -m pip download --no-cache-dir six && uv pip install --no-cache --target installed six"
        " && (cd a && npm install --no-audit is-number) && (cd b && pnpm add is-number)"
    )
    assert job.exit_code == 0, job.output.get_text()
    assert job.denials == []


@pytest.mark.parametrize(("scheme", "trusted_host"), [("http", "index.test"), ("https", "other.test")])
def test_pip_uses_the_login_in_its_url(remote_hosts, assert_installs, scheme, trusted_host):
    files = serve_packages(remote_hosts, f"{scheme}://index.test", BASIC_LOGIN)
    os.environ.update(PIP_INDEX_URL=f"{scheme}://user:{PASSWORD}@index.test/simple", PIP_TRUSTED_HOST=trusted_host)
    assert_installs(PIP_INSTALL)
    assert files.requests == [("GET", "/host-2.0.0-py3-none-any.whl", None)]


def test_uv_uses_the_login_of_a_named_index(remote_hosts, assert_installs, write_home_files):
    serve_packages(remote_hosts, "https://index.test:8443", BASIC_LOGIN)
    index = 'name = "my-index"\nurl = "https://index.test:8443/simple"\ndefault = true\nauthenticate = "always"'
    write_home_files({".config/uv/uv.toml": f"[[index]]\n{index}"})
    os.environ.update(UV_INDEX_MY_INDEX_USERNAME="user", UV_INDEX_MY_INDEX_PASSWORD=PASSWORD)
    assert_installs(UV_INSTALL)


def test_loopback_index_uses_the_netrc_login(assert_installs, write_home_files):
    with serve_static_files() as server:
        url = f"http://localhost:{server.port}"
        server.authorization = BASIC_LOGIN
        server.responses = build_package_responses(url)
        os.environ["UV_DEFAULT_INDEX"] = f"{url}/simple"
        write_home_files({".netrc": f"machine localhost login user password {PASSWORD}"})
        assert_installs(UV_INSTALL)


def test_download_host_of_a_listed_index_is_probed(remote_hosts, assert_installs):
    files = serve_packages(remote_hosts, "https://index.test:8444", None)
    files.responses["/simple/"] = ("text/html", b'<a href="host/">host</a>')
    os.environ["UV_DEFAULT_INDEX"] = "https://index.test:8444/simple"
    assert_installs(UV_INSTALL, network=["index.test:8444"])


@pytest.mark.parametrize(("tool", "scheme"), [("npm", "https"), ("pnpm", "https")])
def test_node_tools_use_the_npmrc_token(request, assert_installs, write_home_files, project, tool, scheme):
    if tool == "pnpm":
        os.environ["PATH"] += f"{os.pathsep}{install_pnpm(project)}"
    serve_packages(request.getfixturevalue("remote_hosts"), f"{scheme}://index.test", f"Bearer {PASSWORD}")
    lines = (f"\ufeffregistry = {scheme}://index.test/", "//index.test/:_authToken=${MY_TOKEN}", f"; old: {PASSWORD}")
    write_home_files({".npmrc": "\r\n".join((*lines, "audit=false"))})
    os.environ["MY_TOKEN"] = PASSWORD
    project.write_files({"package.json": "{}"})
    assert_installs(f"npm_config_fetch_retries=0 {tool} add host")


def test_cargo_uses_its_credentials(remote_hosts, assert_installs, write_home_files, project):
    index = remote_hosts.serve_url("https://index.test", PASSWORD)
    files = remote_hosts.serve_url("https://files.test")
    buffer = io.BytesIO()
    with tarfile.open(fileobj=buffer, mode="w") as archive:
        for path, text in {"Cargo.toml": '[package]\nname = "host"\nversion = "1.0.0"', "src/lib.rs": ""}.items():
            member = tarfile.TarInfo(f"host-1.0.0/{path}")
            member.size = len(text)
            archive.addfile(member, io.BytesIO(text.encode()))
    crate = gzip.compress(buffer.getvalue())
    entry = {"name": "host", "vers": "1.0.0", "deps": [], "features": {}, "cksum": hashlib.sha256(crate).hexdigest()}
    index.responses["/cargo/config.json"] = ("application/json", b'{"dl": "https://files.test/crates"}')
    index.responses["/cargo/ho/st/host"] = ("text/plain", json.dumps(entry).encode())
    files.responses["/crates/host/1.0.0/download"] = ("application/gzip", crate)
    write_home_files(
        {
            ".cargo/config.toml": '[registries.private]\nindex = "sparse+https://index.test/cargo/"',
            ".cargo/credentials.toml": f'[registries.private]\ntoken = "{PASSWORD}"',
        }
    )
    manifest = (
        '[package]\nname = "app"\nversion = "0.1.0"\n[dependencies]\nhost = {version = "1", registry = "private"}'
    )
    project.write_files({"Cargo.toml": manifest, "src/lib.rs": ""})
    assert_installs("CARGO_NET_RETRY=0 cargo fetch")
    assert files.paths == ["/crates/host/1.0.0/download"]


def test_go_follows_the_redirect_of_its_proxy(remote_hosts, assert_installs, project):
    index = remote_hosts.serve_url("https://index.test", BASIC_LOGIN)
    files = remote_hosts.serve_url("https://files.test")
    prefix = "/go/example.test/host/@v/v1.0.0"
    module = "module example.test/host\n"
    index.responses[f"{prefix}.info"] = ("application/json", b'{"Version": "v1.0.0"}')
    index.responses[f"{prefix}.mod"] = ("text/plain", module.encode())
    index.redirects[f"{prefix}.zip"] = "https://files.test/host.zip"
    files.responses["/host.zip"] = ("application/zip", build_zip({"example.test/host@v1.0.0/go.mod": module}))
    os.environ.update(GOPROXY=f"https://user:{PASSWORD}@index.test/go,direct", GOSUMDB="off")
    project.write_files({"go.mod": "module app\n"})
    assert_installs("GOSUMDB=off go mod download -modcacherw example.test/host@v1.0.0")
    assert files.requests == [("GET", "/host.zip", None)]


def test_maven_uses_the_login_of_its_mirror(remote_hosts, assert_installs, write_home_files, project):
    index = remote_hosts.serve_url("https://index.test", BASIC_LOGIN)
    files = remote_hosts.serve_url("http://files.test")
    parent = "<groupId>test</groupId><artifactId>host</artifactId><version>1</version>"
    pom = "<project><modelVersion>4.0.0</modelVersion>{}<packaging>pom</packaging></project>".format
    index.redirects["/maven/test/host/1/host-1.pom"] = "http://files.test/host-1.pom"
    files.responses["/host-1.pom"] = ("text/xml", pom(parent).encode())
    settings = f"""<settings xmlns="http://maven.apache.org/SETTINGS/1.0.0">
        <mirrors><mirror><id>m</id><mirrorOf>*</mirrorOf><url>https://index.test/maven</url></mirror></mirrors>
        <servers><server><id>m</id><username>user</username><password>{PASSWORD}</password></server></servers>
    </settings>"""
    write_home_files({".m2/settings.xml": settings})
    project.write_files({"pom.xml": pom(f"<parent>{parent}</parent><artifactId>app</artifactId>")})
    assert_installs('MAVEN_OPTS="$MAVEN_OPTS -Duser.home=$HOME -XX:TieredStopAtLevel=1" mvn -B validate')
    assert files.requests == [("GET", "/host-1.pom", None)]


def test_login_is_sent_only_for_reads_below_the_index(remote_hosts, run_sandboxed):
    index = remote_hosts.serve_url("https://index.test", BASIC_LOGIN)
    os.environ["PIP_INDEX_URL"] = f"https://user:{PASSWORD}@index.test/team/simple"
    paths = ("/team/simple/a/", "/admin", "/teams", "/team/../admin", "/team/%2e%2e/admin", "/team/a?_method=DELETE")
    urls = " ".join(f"'https://index.test{path}'" for path in paths)
    command = f"curl -si --path-as-is {urls}; curl -si -X PUT -d content https://index.test/team/simple/a/"
    job = run_sandboxed(command, network=["index.test"])
    assert [authorization for _, _, authorization in index.requests] == [BASIC_LOGIN, *[None] * len(paths)]
    assert "logged-in" not in job.output.get_text()


@pytest.mark.parametrize("url", ["https://index.test:8445", "http://index.test:8446"])
def test_index_gets_only_reading_requests(remote_hosts, run_sandboxed, url):
    index = remote_hosts.serve_url(url)
    files = remote_hosts.serve_url("https://files.test")
    index.redirects["/npm/host"] = "https://files.test/"
    os.environ.update(npm_config_registry=f"{url}/npm")
    audit_path = "/npm/-/npm/v1/security/advisories/bulk"
    allowed_requests = (f"-L {url}/npm/host", f"-d query {url}{audit_path}")
    refused_requests = (
        f"-X PUT -d canary {url}/npm/host",
        f"-d canary {url}/npm/host",
        f"-X GET -d canary {url}/npm/host",
        f"-H 'X-HTTP-Method-Override: PUT' {url}/npm/host",
        f"'{url}/npm/host?%5Fmethod=PUT'",
        f"-d canary --path-as-is {url}{audit_path}/../../upload",
        f"-d canary https://files.test{audit_path}",
    )

    job = run_sandboxed("; ".join(f"curl -s {request}" for request in (*allowed_requests, *refused_requests)))

    assert index.requests == [("GET", "/npm/host", None), ("POST", audit_path, None)]
    assert files.requests == [("GET", "/", None)]
    entry = url.partition("//")[2]
    assert {denial.subject for denial in job.denials} == {entry, "files.test"}
    assert f"`sandbox.network: [{entry}]`" in job.denials[0].description


def test_gateway_is_trusted_without_variables(remote_hosts, run_sandboxed):
    remote_hosts.serve_url("https://index.test")
    os.environ["PIP_INDEX_URL"] = "https://index.test/simple"
    assert run_sandboxed("env -i curl -sS https://index.test").output.get_text() == "hello from index.test"


def test_listed_index_accepts_uploads(remote_hosts, run_sandboxed):
    index = remote_hosts.serve_url("https://index.test")
    os.environ.update(npm_config_registry="https://index.test")
    assert run_sandboxed("curl -s -X PUT -d canary https://index.test/host", network=["index.test"]).denials == []
    assert index.requests == [("PUT", "/host", None)]


def test_login_is_not_sent_to_an_unverified_server(remote_hosts, run_sandboxed):
    index = remote_hosts.serve_url("https://impostor.test", BASIC_LOGIN)
    os.environ["PIP_INDEX_URL"] = f"https://user:{PASSWORD}@impostor.test/simple"
    (denial,) = run_sandboxed("curl -s https://impostor.test/simple/a/").denials
    assert "certificate" in denial.description
    assert index.requests == []


def test_index_is_not_contacted_before_a_command_uses_it(remote_hosts, run_sandboxed):
    os.environ["PIP_INDEX_URL"] = "https://index.test/unused/simple"
    assert run_sandboxed("getent hosts index.test other.test").denials
    assert remote_hosts.requested_hosts == []


def test_redirect_outside_the_index_allows_no_host(remote_hosts, run_sandboxed):
    index = remote_hosts.serve_url("http://index.test")
    index.redirects = dict.fromkeys(("/profile", "/redirects/simple/a?next=other.test"), "http://other.test/")
    os.environ["PIP_INDEX_URL"] = "http://index.test/redirects/simple"
    job = run_sandboxed("curl -sL " + " ".join(f"'index.test{path}'" for path in index.redirects))
    assert [denial.subject for denial in job.denials] == ["other.test"]


def test_download_outside_the_index_path_gets_the_login(remote_hosts, assert_installs):
    index = remote_hosts.serve_url("http://index.test", BASIC_LOGIN)
    index.responses = build_package_responses("http://index.test")
    index.responses["/team/simple/host/"] = index.responses["/simple/host/"]
    os.environ["UV_DEFAULT_INDEX"] = f"http://user:{PASSWORD}@index.test/team/simple"
    assert_installs(UV_INSTALL)


def test_readable_file_outside_home_loses_its_login(run_sandboxed, tmp_path):
    path = tmp_path / "shared/pip.conf"
    path.parent.mkdir()
    path.write_text(f"[global]\nindex-url = https://user:{PASSWORD}@index.test/simple")
    os.environ["PIP_CONFIG_FILE"] = str(path)
    job = run_sandboxed('cat "$PIP_CONFIG_FILE"', read=[str(path.parent)])
    assert job.output.get_text().strip() == "[global]\nindex-url = https://index.test/simple"


def test_checkout_snapshot_ignores_later_changes(project):
    project.write_files({".npmrc": "registry=https://index.test"})
    files = snapshot_checkout_files([project.path])
    project.write_files({".npmrc": "registry=https://agent.test"})
    hosts = {index.origin.host for index in load_index_config(files).indexes}
    assert hosts & {"index.test", "agent.test"} == {"index.test"}


def test_local_index_is_readable(run_sandboxed, tmp_path, write_home_files):
    (tmp_path / "my wheels").mkdir()
    (tmp_path / "my wheels/host.whl").touch()
    write_home_files({".config/pip/pip.conf": f"[install]\nfind-links = {(tmp_path / 'my wheels').as_uri()}"})
    assert run_sandboxed(f"ls '{tmp_path}/my wheels'").output.get_text() == "host.whl\n"


@pytest.mark.parametrize("sandbox", [{"network": True}, {"isolation": "files"}])
def test_login_is_withheld_without_a_gateway(run_sandboxed, write_home_files, sandbox):
    write_home_files({".npmrc": f"registry=https://index.test/\n//index.test/:_authToken={PASSWORD}"})
    job = run_sandboxed("cat ~/.npmrc; false", **sandbox)
    assert job.output.get_text().startswith("registry=https://index.test/\n")
    assert PASSWORD not in job.output.get_text()
    assert [denial.subject for denial in job.denials] == ["index.test"]


def test_invalid_file_does_not_hide_other_indexes(remote_hosts, run_sandboxed, write_home_files, caplog):
    remote_hosts.serve_url("http://index.test")
    invalid_files = (".config/pip/pip.conf", ".config/uv/uv.toml", ".cargo/config.toml", ".m2/settings.xml", ".netrc")
    write_home_files(dict.fromkeys(invalid_files, f"[{PASSWORD}") | {".npmrc": "registry=http://index.test"})
    assert run_sandboxed("curl -s index.test").output.get_text() == "hello from index.test"
    assert all(name in caplog.text for name in invalid_files)
    assert PASSWORD not in caplog.text


def test_only_the_base_commit_names_project_indexes(remote_hosts, project):
    hosts = ("base.test", "locked.test", "agent.test", "forge.test")
    for host in hosts:
        remote_hosts.serve_url(f"http://{host}")
    lock_file = '"resolved": "http://locked.test/a/-/a-1.tgz"\n"resolved": "http://forge.test/a/a/tar.gz/1"'
    project.commit_files({"requirements.txt": "-i http://base.test/simple", "web/package-lock.json": lock_file})
    driver = WorkspaceHarness(project)
    candidate = driver.create_candidate("echo registry=http://agent.test > .npmrc")
    driver.run_in_gate(f"curl -s {' '.join(hosts)} || true", candidate)
    assert set(remote_hosts.requested_hosts) == {"base.test", "locked.test"}


def test_login_variables_distinguish_private_workers(write_home_files):
    write_home_files({".npmrc": "//index.test/:_authToken=${MY_TOKEN}"})
    variables = {"MY_TOKEN": PASSWORD, "PIP_INDEX_URL": f"https://user:{PASSWORD}@index.test"}
    os.environ.update(variables)
    assert variables.items() <= get_index_variables().items()
