"""Merging the user's working tree into a result branch."""

import pytest

from orchestrator import api
from orchestrator.api.context import resolve_run
from orchestrator.delivery.working_tree import merge_working_tree
from tests.harness import WRITE_AND_FINISH


def test_later_changes_merge_until_one_conflicts(cluster, project, model):
    model.script_replies("solo", WRITE_AND_FINISH)
    run = project.commit_files().run_scenario(review=False)
    handle = resolve_run(run.id)
    spec = handle.load_spec()

    def merge_files(files):
        project.write_files(files).run_git("add", "--all")
        with handle.host.open_branch(spec, handle.host.find_repository(spec)) as branch:
            merge_working_tree(branch, project.run_git("write-tree"))
            return branch.get_tip()

    assert merge_files({}) == api.pull_result(run.id).commit
    merge_files({"notes": "first\n"})
    tip = merge_files({"notes": "second\n"})
    with pytest.raises(api.InvalidInputError, match="Your changes to result conflict"):
        merge_files({"result": "mine\n"})

    assert project.run_git("rev-parse", run.branch) == tip
    assert [project.read_delivered_file(run, path) for path in ("notes", "result")] == ["second", "1"]
