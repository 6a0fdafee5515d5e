"""The script that resumes a run."""

from tests.store.helpers import QUEUE, create_run


def test_resume_from_an_outdated_spec_has_no_effect(redis):
    run = create_run(redis)
    specs = [run.load_spec().model_copy(update={"resume_count": 1, "earlier_goals": (goal,)}) for goal in "ab"]

    results = [run.resume_run(spec, QUEUE, expected_resume_count=0) for spec in specs]

    assert (results, run.load_spec()) == ([True, False], specs[0])
