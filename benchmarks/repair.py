"""Measures the tokens that a one-line regression in a 400-line change costs."""

import json

from benchmarks.markdown import print_table_header, print_table_row
from benchmarks.peers.token_cost import CHARACTERS_PER_TOKEN, estimate_billed_tokens, estimate_request_tokens
from orchestrator.llm.mock_server import RecordedRequest
from orchestrator.records.script import ScriptedReply
from tests.harness import call_finish, call_tool
from tests.harness.cluster import start_cluster
from tests.harness.model import combine_calls

LINE_COUNT = 400
OLD_SOURCE = "".join(f"old_limit_{index} = max(0, min({index}, 100)) * 2\n" for index in range(LINE_COUNT))
FIXED_SOURCE = "".join(f"limit_{index} = max(0, min({index}, 100)) * 2\n" for index in range(LINE_COUNT))
BROKEN_SOURCE = FIXED_SOURCE.replace("limit_0 = max(", "limit_0 = mix(")
GATE = [{"command": "python -c 'import limits'"}]
FINISH = call_finish("Rename the limits", done=True)


def main() -> None:
    """Print the cost of the round that follows the rejection."""
    read_file = call_tool("Read", file_path="limits.py")
    edit_line = call_tool("Edit", file_path="limits.py", old_string="mix(", new_string="max(")
    second_replies = []

    def select_second_reply(request: RecordedRequest) -> ScriptedReply:
        """Edit one line if the conversation has the change. Otherwise, write the change again."""
        if request.turn:
            second_replies.append(combine_calls(_write_source(FIXED_SOURCE), FINISH))
        else:
            is_continued = len(request.body["messages"]) > 1
            second_replies.append(combine_calls(edit_line, FINISH) if is_continued else read_file)
        return second_replies[-1]

    with start_cluster() as cluster:
        model = cluster.model
        model.script_replies("solo", read_file, _write_source(BROKEN_SOURCE), FINISH, round=1)
        model.script_replies("solo", select_second_reply, select_second_reply, round=2)
        cluster.start_worker()
        status = cluster.project.commit_files({"limits.py": OLD_SOURCE}).run_scenario(gate=GATE, rounds=2)
    if [closed_round.accepted for closed_round in status.rounds] != [False, True]:
        raise SystemExit(f"Expected a rejected and an accepted round, but the run has {status.rounds}")

    first_bodies = [request.body for request in model.list_requests("solo", round=1)]
    second_bodies = [request.body for request in model.list_requests("solo", round=2)]
    billed_tokens = estimate_billed_tokens(first_bodies + second_bodies) - estimate_billed_tokens(first_bodies)
    output_tokens = sum(len(json.dumps(reply.calls)) for reply in second_replies) / CHARACTERS_PER_TOKEN
    input_tokens = sum(map(estimate_request_tokens, second_bodies))
    print_table_header("model calls", "input tokens", "input tokens billed", "output tokens")
    print_table_row(*(f"{count:,.0f}" for count in (len(second_bodies), input_tokens, billed_tokens, output_tokens)))


def _write_source(source: str) -> ScriptedReply:
    return call_tool("Write", file_path="limits.py", content=source)


if __name__ == "__main__":
    main()
