"""Creating a project, brainstorming, and starting a sprint."""

import os
import re

from playwright.sync_api import expect

from orchestrator import api
from orchestrator.settings import save_settings
from tests.harness import BlockedReply, call_bash, call_finish, call_tool, get_prompt, reply_with_text, write_file
from tests.harness.model import combine_calls
from tests.web.browser_window import click_button, get_card, wait_for_toast

QUESTION = "For <b>whom</b>?"
BRIEF = "A page that greets gardeners."
START_COMMAND = "python -m http.server --bind 127.0.0.1 $PORT"


def create_project(page, name):
    page.get_by_role("link", name="Projects").click()
    page.get_by_label("Project name").fill(name)
    click_button(page, "Create")


def send_message(page, text):
    expect(page.get_by_role("button", name="Send")).to_be_enabled()
    page.get_by_label("Message").fill(text)
    page.keyboard.press("Enter")


def test_project_name_cannot_be_a_path(page):
    create_project(page, "../outside")

    wait_for_toast(page, "Invalid project name '../outside'")


def test_reply_renders_only_safe_markdown(page, model):
    model.script_replies("brainstormer", reply_with_text(f"{QUESTION} **Say** ![it](/picture)"))
    create_project(page, "markdown")

    send_message(page, "A greeting")

    conversation = get_card(page, "Brainstormer")
    expect(conversation).to_contain_text(QUESTION)
    expect(conversation.locator(".prose p *")).to_have_text(["Say"])


def test_sprint_cycle_returns_to_brainstormer(page, dashboard, model):
    evaluator_reply = BlockedReply(call_finish("It greets", verdict="pass"))
    model.script_replies("brainstormer", reply_with_text(QUESTION), call_finish("Here is a brief.", brief=BRIEF))
    model.script_replies(
        "sprint-planner",
        call_bash("echo A > plan.md; echo B > sprint-contract.md"),
        call_finish("Greet", start=START_COMMAND),
    )
    model.script_replies("generator", write_file("index.html", "<h1>Hello</h1>"), call_finish("Build the page"))
    model.script_replies("evaluator", call_tool("Browser", action="open"), evaluator_reply)
    conversation = get_card(page, "Brainstormer")

    create_project(page, "garden")
    send_message(page, "A greeting")
    expect(conversation).to_contain_text(QUESTION)
    send_message(page, "For gardeners")
    expect(conversation).to_contain_text("Here is a brief.")
    expect(page.get_by_role("textbox", name="Brief")).to_have_value(BRIEF)
    click_button(page, "Start")

    expect(page.get_by_role("heading", level=1)).to_have_text(BRIEF)
    evaluator_reply.wait()
    expect(page.locator(".panel.active h2")).to_have_text("evaluator")
    expect(page.locator(".panel h2")).to_have_text(["sprint-planner", "generator", "evaluator"])
    assert len({panel.bounding_box()["y"] for panel in page.locator(".panel").all()}) == 1
    page.get_by_alt_text("Screenshot of round 1, evaluator").scroll_into_view_if_needed()
    page.wait_for_function("document.querySelector('.gallery img').naturalWidth > 0")
    evaluator_reply.release()
    expect(get_card(page, "Changes")).to_contain_text("orchestrator pull")
    page.get_by_role("button", name="Next sprint").click()

    expect(get_card(page, "Sprints so far").get_by_role("listitem")).to_have_count(1)
    expect(conversation).not_to_contain_text(QUESTION)
    send_message(page, "What next?")
    expect(conversation).to_contain_text(QUESTION)
    assert "Sprints so far" in get_prompt(model.list_requests("brainstormer")[-1])
    assert (dashboard.directory / "projects/garden/.git").is_dir()


def run_sprint_from_page(page, brief, expected_number):
    page.get_by_role("textbox", name="Brief").fill(brief)
    click_button(page, "Start")
    expect(get_card(page, "Rounds")).to_contain_text(f"sprint {expected_number} passed")
    click_button(page, "Next sprint")
    expect(get_card(page, "Sprints so far").get_by_role("listitem")).to_have_count(expected_number)
    return api.get_status("last")


def test_sprints_build_on_the_projects_files(page, project, model, settings_path):
    def write_contract(request):
        number = re.search(r"Sprint (\d+), try", get_prompt(request))[1]
        return combine_calls(
            call_bash(f"echo {number} | tee plan.md > sprint-contract.md"), call_finish(f"Part {number}")
        )

    model.script_replies("sprint-planner", write_contract)
    model.script_replies("generator", combine_calls(call_bash("cat input >> log; echo . >> log"), call_finish()))
    model.script_replies("evaluator", call_bash("sh -c :"), call_finish(verdict="pass"))
    model.script_replies("brainstormer", reply_with_text(QUESTION))
    save_settings(projects=str(project.commit_files().path / "projects"))
    directory = project.path / "projects/shelf"
    create_project(page, "shelf")
    run_sprint_from_page(page, "The first", 1)
    (directory / "input").write_text("added\n")
    send_message(page, "A shelf")
    expect(get_card(page, "Brainstormer")).to_contain_text(QUESTION)
    (directory / "input").write_text("edited\n")

    # The sprint passes during the conversation.
    os.environ.update(model.env)
    first_run = api.start_sprint(directory, "The second")
    expect(get_card(page, "Sprints so far").get_by_role("listitem")).to_have_count(2)
    api.wait_for_run(first_run.id)
    send_message(page, "And now?")
    expect(get_card(page, "Brainstormer").locator(".brainstormer")).to_have_count(2)
    api.pull_result(first_run.id, apply=True, into=project.path)
    second_run = run_sprint_from_page(page, "The third", 3)

    assert "Part 2" in get_prompt(model.list_requests("brainstormer")[-1])
    assert second_run.id != first_run.id
    assert project.read_delivered_file(second_run, "projects/shelf/log").split() == [".", "edited", ".", "edited", "."]
    expect(get_card(page, "Sprints so far").get_by_role("listitem")).to_have_text(["Part 1", "Part 2", "Part 3"])
    page.get_by_role("link", name="Projects").click()
    expect(page.locator(".tile")).to_have_text([re.compile("shelf.*The third")])


def test_edited_brief_is_kept(page, model):
    model.script_replies("brainstormer", call_finish("Here is a brief.", brief=BRIEF))
    brief_field = page.get_by_role("textbox", name="Brief")
    create_project(page, "edited")
    brief_field.fill("My own brief")

    send_message(page, "A greeting")
    expect(get_card(page, "Brief")).to_contain_text(BRIEF)
    page.reload()

    expect(get_card(page, "Brief")).to_contain_text(BRIEF)
    expect(brief_field).to_have_value("My own brief")
    click_button(page, "Use this brief")
    expect(brief_field).to_have_value(BRIEF)


def test_hanging_model_can_be_stopped_and_replaced(page, model, settings_path):
    hanging_reply = BlockedReply(reply_with_text(QUESTION))
    model.script_replies("brainstormer", hanging_reply)
    conversation = get_card(page, "Brainstormer")
    create_project(page, "hanging")
    send_message(page, "A greeting")
    hanging_reply.wait()

    click_button(conversation, "Stop")

    expect(conversation).to_contain_text("Stopped.")
    hanging_reply.release()
    save_settings(models={"brainstormer": "corrected"})
    send_message(page, "Again")
    expect(conversation).to_contain_text(QUESTION)
    request = model.list_requests("brainstormer")[-1]
    assert request.body["model"] == "corrected"
    assert "A greeting" in get_prompt(request)
    click_button(conversation, "Start over")
    expect(conversation).not_to_contain_text("A greeting")
