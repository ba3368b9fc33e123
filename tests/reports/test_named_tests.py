"""Which tests a file's report names."""

from sphinx_autokw.reports.testing import likeliest_tests


def test_no_test_is_named_for_a_header_that_nothing_includes(index_of):
    reports = index_of(
        {
            "sink.h": "struct Sink { virtual void put() {} };",
            "tcp.h": '#include "sink.h"\nstruct Tcp : Sink { void put() override {} };',
            "tests/a.cpp": '#include "../sink.h"\nTEST(Sink, Put) { Sink sink; sink.put(); }',
        }
    )
    assert [len(reports.files[path].testing.files) for path in ("sink.h", "tcp.h")] == [1, 0]


def test_a_function_that_is_handed_to_a_runner_is_a_test(index_of):
    text = "static void adds(void) {}\nstatic void helps(void) {}\nint main(void) { RUN_TEST(adds); }"
    assert index_of({"tests/a.c": text}).files["tests/a.c"].links.tests == ("adds",)


def test_no_test_is_guessed_for_code_that_its_program_cannot_hold(index_of):
    test = 'import "testing"\nfunc TestFlushJournal(t *testing.T) {}\n'
    reports = index_of(
        {
            "go.mod": "module shop\n",
            "journal/journal.go": "package journal\nfunc flushJournal() {}\n",
            "journal/journal_test.go": f"package journal\n{test}",
            "other/other_test.go": f"package other\n{test}",
            "flush.h": "void flush_cache();",
            "flush.c": '#include "flush.h"\nstatic void flush_page() {}\nvoid flush_cache() {}',
            "tool.c": "static void flush_page() {}\nint main() {}",
            "tests/a.cpp": '#include "../flush.h"\nTEST(Flush, Page) {}',
        }
    )
    listed = {
        path: [each.test.path for each in likeliest_tests(reports.index, path)] for path in reports.files
    }
    assert listed["journal/journal.go"] == ["journal/journal_test.go"]
    assert (listed["flush.c"], listed["tool.c"]) == (["tests/a.cpp"], [])


def test_no_test_is_guessed_for_a_file_that_has_nothing_to_run(index_of):
    reports = index_of(
        {
            "src/retry-types.ts": "export interface RetryOptions { limit: number; delay(n: number): number }",
            "src/retry.ts": "export function retryOptions() {}",
            "test/retry.test.ts": "import '../src/retry';test('retry options', () => {});",
        }
    )
    counts = [len(reports.files[path].testing.files) for path in ("src/retry-types.ts", "src/retry.ts")]
    assert counts == [0, 1]


def test_no_test_leads_to_an_override_that_its_program_cannot_hold(index_of):
    test = 'import "testing"\nfunc TestOpen(t *testing.T) { var s %sStore; s.Open() }\n'
    reports = index_of(
        {
            "go.mod": "module shop\n",
            "store.go": "package shop\ntype Store interface { Open() }\n",
            "store_test.go": "package shop\n" + test % "",
            "disk/disk.go": 'package disk\nimport "shop"\ntype Disk struct{}\nfunc (Disk) Open() {}\n'
            "var _ shop.Store = Disk{}\n",
            "disk/disk_test.go": 'package disk\nimport "shop"\n' + test % "shop.",
        }
    )
    assert [each.path for each in reports.files["disk/disk.go"].testing.files] == ["disk/disk_test.go"]


def test_no_test_leads_to_an_override_in_an_example_that_it_does_not_import(index_of):
    test = "from oven import Oven\ndef test_it(): Oven().bake()"
    reports = index_of(
        {
            "oven.py": "class Oven:\n def bake(self): self.heat()\n def heat(self): pass",
            "examples/gas.py": "from oven import Oven\nclass Gas(Oven):\n def heat(self): pass",
            "tests/test_oven.py": test,
            "tests/test_gas.py": f"import examples.gas\n{test}",
        }
    )
    assert [each.path for each in reports.files["examples/gas.py"].testing.files] == ["tests/test_gas.py"]


def test_a_page_names_no_test_that_only_shares_a_methods_name_with_a_file_that_it_does_not_load(index_of):
    reports = index_of(
        {
            "till/__init__.py": "",
            "till/timing.py": "class Runner:\n    def label(self): ...\n",
            "tests/test_xml.py": "def test_valid(file):\n    file.label()\n",
        }
    )
    report = reports.files["till/timing.py"]
    assert report.testing.files == () and not any(each.tests for each in report.calls.values())
