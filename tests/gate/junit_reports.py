"""Builders for JUnit reports, and a check whose command copies a committed report into place."""

RUNNER_SCRIPT = 'mkdir -p out; cp -RP reports/. out; exit "$(cat status)"\n'
COPY_CHECK = {"test": "sh runner.sh", "junit": "out"}


def build_case(name, children=""):
    return f'<testcase classname="calc" name="{name}">{children}</testcase>'


def build_failed_case(name):
    return build_case(name, "<failure/>")


def build_report(*cases, attributes='name="calc"'):
    return f"<testsuites><testsuite {attributes}>{''.join(cases)}</testsuite></testsuites>"


def build_project(report, exit_status=0):
    """Return the files of a project whose COPY_CHECK writes `report` and exits with `exit_status`."""
    return {"runner.sh": RUNNER_SCRIPT, "reports/a.xml": report, "status": f"{exit_status}\n"}
