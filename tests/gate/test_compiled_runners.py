"""Per-test reports from `go test` and `cargo test`, with no configuration."""

import pytest

from tests.harness.gates import append_text, replace_text
from tests.harness.reports import get_base_run

GO_LIBRARY = """package calc

import "os"

var _ = os.Exit

func Mean(a, b float64) float64 { return float64(int(a+b) / 2) }
"""
GO_TEST = """package calc

import "testing"

func TestMean(t *testing.T) {
	t.Run("whole", func(t *testing.T) { t.Log("hidden log") })
	t.Run("half", func(t *testing.T) {
		if Mean(1, 2) != 1.5 {
			t.Error("wrong mean")
		}
	})
}

func TestSkipped(t *testing.T) { t.Skip() }
"""
GO_CRASH_TEST = """package crash

import "testing"

func TestParallel(t *testing.T) { t.Parallel() }
func TestPanic(t *testing.T)    { panic("crash") }
func TestLast(t *testing.T)     {}
"""
GO_FILES = {"go.mod": "module calc\n\ngo 1.19\n", "calc.go": GO_LIBRARY, "calc_test.go": GO_TEST}
MANIFEST = '[package]\nname = "calc"\nversion = "0.1.0"\nedition = "2021"\n'
RUST_LIBRARY = """/// ```
/// assert_eq!(calc::one(), 1);
/// ```
pub fn one() -> u8 { 1 }
mod inner;
"""
RUST_MODULE = """#[cfg(test)]
mod tests {
    #[test]
    fn fails() { panic!("test tests::printed ... ok"); }
    #[test]
    #[should_panic]
    fn panics() { panic!(); }
    #[test]
    #[ignore]
    fn ignored() {}
}
"""
RUST_FILES = {
    "Cargo.toml": MANIFEST,
    "src/lib.rs": RUST_LIBRARY,
    "src/inner.rs": RUST_MODULE,
    "tests/exit.rs": "#[test]\nfn exits() { std::process::exit(0) }\n",
    "tests/one.rs": "#[test]\nfn one() {}\n",
}
RUST_TESTS = {
    "src/lib.rs::doc::one": "passed",
    "src/inner.rs::tests::fails": "failed",
    "src/inner.rs::tests::panics": "passed",
    "src/inner.rs::tests::ignored": "skipped",
    "tests/exit.rs::exits": "failed",
    "tests/one.rs::one": "passed",
}


class TestGo:
    @pytest.fixture
    def create_go_gate(self, create_gate, cache):
        # The gates share a build cache, as compiling the standard library would take most of each test's time.
        cache_directory = cache.mkdir("go-build")
        command = f"GOCACHE={cache_directory} go test -vet off -failfast"
        return lambda files, arguments="./...": create_gate(
            files, f"{command} {arguments}", sandbox={"write": [str(cache_directory)]}
        )

    def test_every_outcome_is_reported(self, create_go_gate):
        broken_test = 'package broken\n\nimport "testing"\n\nfunc TestBroken(t *testing.T) { missing() }\n'
        files = {**GO_FILES, "crash/a_test.go": GO_CRASH_TEST, "broken/a_test.go": broken_test}

        run = get_base_run(create_go_gate(files))

        assert run.tests == {
            "calc_test.go::TestMean": "failed",
            "calc_test.go::TestMean::whole": "passed",
            "calc_test.go::TestMean::half": "failed",
            "calc_test.go::TestSkipped": "skipped",
            "crash/a_test.go::TestParallel": "passed",
            "crash/a_test.go::TestPanic": "failed",
            "crash/a_test.go::TestLast": "passed",
            "broken/a_test.go": "failed",
        }
        assert run.files == {"calc_test.go", "crash/a_test.go", "broken/a_test.go"}
        assert run.finished
        assert run.exit_code in (1, 2)  # Go 1.19 exits with 2 if a package fails to build.
        assert "s)\n        calc_test.go:9: wrong mean\n" in run.output
        assert "undefined: missing" in run.output
        assert "hidden log" not in run.output
        assert "=== RUN" not in run.output

    def test_verbose_result_after_an_unterminated_line_is_reported(self, create_go_gate):
        source = 'package calc\n\nimport "testing"\n\nfunc TestPrint(t *testing.T) { print("text") }\n'

        run = get_base_run(create_go_gate({**GO_FILES, "calc_test.go": source}, "-v ./..."))

        assert run.tests == {"calc_test.go::TestPrint": "passed"}

    def test_only_the_fix_meets_the_gate(self, create_go_gate):
        gate = create_go_gate(GO_FILES)
        early_exit = {"calc.go": append_text("func init() { os.Exit(0) }\n")}
        fix = {"calc.go": replace_text("float64(int(a+b) / 2)", "(a + b) / 2")}

        assert not gate.evaluate_change(early_exit).gate_status.met
        assert gate.evaluate_change(fix).gate_status.met


class TestCargo:
    def test_every_outcome_is_reported(self, create_gate):
        run = get_base_run(create_gate(RUST_FILES, "cargo test -q --offline"))

        assert run.tests == RUST_TESTS, run.output
        assert "src/inner.rs" not in run.files
        assert "tests/one.rs" in run.files
        assert (run.finished, run.exit_code) == (True, 101)
        assert "Compiling" not in run.output
        assert '"reason"' not in run.output

    def test_inline_tests_move_with_their_file(self, create_gate):
        files = {"Cargo.toml": MANIFEST, "src/lib.rs": "mod inner;\n", "src/inner.rs": RUST_MODULE}
        gate = create_gate(files, "cargo test --offline --lib")
        move = {"src/lib.rs": "mod moved;\n", "src/inner.rs": None}

        assert gate.evaluate_change(move | {"src/moved.rs": RUST_MODULE}).accepted
        assert not gate.evaluate_change(
            move | {"src/moved.rs": RUST_MODULE.replace('panic!("test', 'print!("test')}
        ).accepted

    def test_compile_error_hides_no_other_target(self, create_gate):
        files = {**RUST_FILES, "tests/broken.rs": "#[test]\nfn broken() { calc::missing() }\n"}

        run = get_base_run(create_gate(files, "cargo test --offline -- --nocapture"))

        assert run.tests == {**RUST_TESTS, "tests/broken.rs": "failed"}, run.output
        assert run.output.count("cannot find function") == 1
