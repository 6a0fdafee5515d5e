"""The settings page."""

from playwright.sync_api import expect

from orchestrator.settings import load_settings, save_settings
from tests.harness import WRITE_AND_FINISH, wait_until
from tests.harness.dashboard import Dashboard
from tests.web.browser_window import click_button, count_played_notes, wait_for_toast


def open_settings_page(page):
    page.get_by_role("link", name="Settings").click()


def save_form(page):
    click_button(page, "Save")
    wait_for_toast(page, "Saved")


def test_save_writes_edited_fields(page, settings_path):
    save_settings(models={"critic": {"model": "old", "provider": "other"}}, keep_recent=4)

    open_settings_page(page)
    page.get_by_label("Big goal").fill("Tools: for gardeners")
    page.get_by_label("Directory for new projects").fill(" ~/garden ")
    page.get_by_label("evaluator").fill("sharp-eyes")
    page.get_by_label("critic").fill("new")
    page.get_by_role("switch", name="Sound").click()
    page.get_by_label("Maximum tries per sprint").fill("3")
    save_form(page)

    settings = load_settings()
    assert (settings.big_goal, str(settings.projects), settings.sprint_tries) == ("Tools: for gardeners", "~/garden", 3)
    assert {role: (choice.model, choice.provider) for role, choice in settings.models.items()} == {
        "evaluator": ("sharp-eyes", None),
        "critic": ("new", "other"),
    }
    assert (settings.sound, settings.keep_recent) == (False, 4)


def test_invalid_value_defers_all_edits(page, settings_path):
    open_settings_page(page)
    page.get_by_role("switch", name="Sound").click()
    page.get_by_label("Maximum tries per sprint").fill("none")

    click_button(page, "Save")
    wait_for_toast(page, "Maximum tries per sprint: expected an integer")
    assert load_settings().sound

    page.get_by_label("Maximum tries per sprint").fill("3")
    save_form(page)
    wait_until(lambda: not load_settings().sound)


def test_disabled_sound_plays_no_chime(page, settings_path, project, model):
    save_settings(sound=False)
    open_settings_page(page)  # A click lets the page play audio.
    initial_note_count = count_played_notes(page)
    model.script_replies("solo", WRITE_AND_FINISH)

    status = project.commit_files().run_scenario()

    wait_for_toast(page, f"Run {status.id} succeeded")
    assert count_played_notes(page) == initial_note_count


def test_save_preserves_rest_of_symlinked_file(page, settings_path, tmp_path):
    original_text = (
        "# Mine\nModels:\n    # Fast\n    solo: 'old'  # for now\n    critic: first\n    # planner: x\nkeep: 1d\n"
    )
    target_path = tmp_path / "dotfiles.yaml"
    target_path.write_text(original_text)
    settings_path.symlink_to(target_path)
    open_settings_page(page)
    expect(page.get_by_label("critic")).to_have_value("first")
    edited_text = original_text.replace("critic: first", "critic: second\n    tester: added") + "sound: off\n"
    target_path.write_text(edited_text)

    page.get_by_label("solo").fill("new")
    save_form(page)

    assert target_path.read_text() == edited_text.replace("'old'", "'new'")
    assert settings_path.is_symlink()


def test_restarted_dashboard_keeps_links_and_shows_overrides(page, dashboard, tmp_path, exit_stack):
    directory = tmp_path / "my project"
    directory.mkdir()
    page.get_by_role("link", name="Terminals").click()
    page.get_by_label("Directory", exact=True).fill(str(directory))
    with page.expect_navigation():
        click_button(page, "Open")
    variables = {"ORCHESTRATOR_HOME": str(dashboard.state_directory), "ANTHROPIC_MODEL": "other"}
    restarted_dashboard = exit_stack.enter_context(Dashboard(tmp_path / "restarted", **variables))
    new_page = exit_stack.enter_context(page.context.new_page())

    new_page.goto(restarted_dashboard.build_url(page.url[page.url.index("/terminals/") :]))

    expect(new_page.get_by_label("Directory", exact=True)).to_have_value(str(directory))
    open_settings_page(new_page)
    expect(new_page.locator(".field", has=new_page.get_by_label("main"))).to_contain_text("ANTHROPIC_MODEL is set")
