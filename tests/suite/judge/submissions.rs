//! `judge stress PROBLEM FILE`, on the files in `submitted`, which are written as the sites take them.

use std::{
    fs,
    io::{self, Write},
    process::Command,
    time::Duration,
};

use exactwalk::judge::{self, Flaw, Stress, Submission, Trial};

use super::solutions::MISTAKES;
use crate::support::program::{PROGRAM, Ran, run_in};

const LANGUAGES: [(&str, &str); 5] =
    [("py", "python3"), ("c", "gcc"), ("cpp", "g++"), ("java", "javac"), ("js", "node")];

/// Whether the compiler for this ending is installed. If not, it says so past the tests' capture.
fn can_compile(ending: &str) -> bool {
    let (_, compiler) = LANGUAGES.iter().find(|language| language.0 == ending).unwrap();
    let is_installed = Command::new(compiler).arg("--version").output().is_ok();
    if !is_installed {
        writeln!(io::stderr().lock(), "skipped a test of .{ending} files: {compiler} is missing")
            .unwrap();
    }
    is_installed
}

fn read(problem: &str, name: &str, source: impl AsRef<[u8]>) -> Submission {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    Submission::read(problem.parse().unwrap(), folder.path().join(name)).unwrap()
}

fn trial(submission: Submission) -> Trial {
    let stress = Stress::of_submission(submission).timeout(Duration::from_secs(60));
    stress.random_inputs(3).run().unwrap()
}

/// Tries the right solutions in one language, and the mistakes that are `chosen`.
fn try_language(ending: &str, chosen: fn(&str) -> bool) {
    if !can_compile(ending) {
        return;
    }
    for (problem, mistakes) in &MISTAKES[..2] {
        let name = format!("{problem}.{ending}");
        let path = format!("{}/tests/suite/judge/submitted/{name}", env!("CARGO_MANIFEST_DIR"));
        let source = fs::read_to_string(path).unwrap();
        let right = trial(read(problem, &name, &source));
        assert!(matches!(right, Trial::Passed(25..)), "{name}: {right:?}");
        for mistake in mistakes.iter().filter(|mistake| chosen(mistake)) {
            let wrong = read(problem, &name, source.replace("none", mistake));
            let Trial::Failed(failure) = trial(wrong) else { panic!("{name} hides {mistake}") };
            let input = failure.test().input();
            judge::validate(problem.parse().unwrap(), input.as_bytes()).unwrap();
            assert!(matches!(failure.flaw(), Flaw::Rejected(_)), "{name} {mistake}: {failure}");
            assert!(failure.printed().starts_with("spare") && input.len() <= 17, "{failure}");
        }
    }
}

#[test]
fn python_solutions_are_judged() {
    try_language("py", |mistake| mistake == "no-round-trip");
}

#[test]
fn cpp_solutions_are_judged() {
    try_language("cpp", |mistake| mistake == "no-round-trip");
}

#[test]
#[ignore = "a slow runtime starts many times"]
fn java_solutions_are_judged() {
    try_language("java", |mistake| mistake == "no-round-trip");
}

#[test]
#[ignore = "a slow runtime starts many times"]
fn javascript_solutions_are_judged() {
    try_language("js", |mistake| mistake == "no-round-trip");
}

#[test]
#[ignore = "it starts thousands of processes, which takes minutes"]
fn every_mistake_is_caught_in_every_language() {
    LANGUAGES
        .iter()
        .filter(|language| language.0 != "c")
        .for_each(|(ending, _)| try_language(ending, |_| true));
}

#[test]
fn a_function_is_told_from_a_whole_program() {
    let functions = [
        ("a.py", "def solution(n: int, m, x, y, r, c, k, seen={1: 2}) -> str: pass"),
        ("a.py", "half = 7 // 2; solution = lambda *case: ''"),
        ("a.js", "// it's mine\nconst solution = (n, m, x, y, r, c, k) => '';"),
        ("a.js", "var solution = function (...numbers) {};"),
        (
            "a.CC",
            "int big = 1'000;\nchar* solution(int n, int m, int x, int y, int r, int c, int k);",
        ),
    ];
    for (name, source) in functions {
        assert_eq!(read("maze-escape", name, source).to_string(), "the function solution");
    }
    let programs = [
        ("a.py", "def solution():\n    n, m, x, y, r, c, k = input().split()\nsolution()"),
        ("a.py", "'''\ndef solution(n, m, x, y, r, c, k):\n'''\n# solution(1, 2, 3, 4, 5, 6, 7)"),
        ("a.js", "/* solution(n, m, x, y, r, c, k) */ log(\"\\\" solution(1, 2, 3, 4, 5, 6, 7)\")"),
        (
            "a.cpp",
            "void solution(int, int, int, int, int, int, int);\nint main() { solution(1, 2, 3, 4, 5, 6, 7); }",
        ),
        ("a.java", "\"unclosed \\"),
    ];
    for (name, source) in programs {
        let found = read("maze-escape", name, source).to_string();
        assert!(found.starts_with("a whole program, as it has no function solution"), "{source}");
    }
    assert_eq!(read("division", "a.py", functions[0].1).to_string(), "a whole program");
}

fn stress(name: &str, source: impl AsRef<[u8]>) -> Ran {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join(name), source).unwrap();
    let ran =
        run_in(folder.path(), &["judge", "stress", "maze-escape", name, "--timeout", "60"], "");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "{name} left files behind");
    ran
}

#[test]
fn each_way_of_going_wrong_is_reported() {
    let python = |body| format!("import sys\ndef solution(n, m, x, y, r, c, k):\n    {body}\n");
    let typed = "solution(int n, int m, int x, int y, int r, int c, int k)";
    let cases = [
        ("a.py", python("print('dr')"), "must return a string, but returned None"),
        ("a.py", python("return [][n]"), "File \"a.py\", line 3"),
        ("a.py", python("sys.exit()"), "an exit before the function returned"),
        ("a.py", python("return 'impossible '"), "holds white space"),
        ("a.py", python("print('.' * 2**21, 'last'); return 'd'"), "last"),
        ("a.js", "function solution(n, m, x, y, r, c, k) {\n  return z;\n}".to_owned(), "a.js:2"),
        (
            "a.cpp",
            format!("#include <cstdio>\nchar* {typed} {{ std::puts(\"so far\"); __builtin_exit(9); }}"),
            "it printed:\n  so far",
        ),
        (
            "a.java",
            format!("package p.q;\npublic class Main {{ static class Inner {{\nString {typed} {{ return \"\".substring(n); }} }} }}"),
            "Main.java:3",
        ),
        ("a.py", "input(); print('d')".to_owned(), "Its output:\n  d"),
        ("a.js", "require('fs').readFileSync(0); console.log('d')".to_owned(), "Its output:\n  d"),
        (
            "a.cpp",
            "#include <cstdio>\nint main() { std::getchar(); std::puts(\"d\"); }".to_owned(),
            "Its output:\n  d",
        ),
        (
            "a.java",
            "class Other {} class Main { public static void main(String[] words) throws Exception { System.in.read(); System.out.println('d'); } }".to_owned(),
            "Its output:\n  d",
        ),
    ];
    for (name, source, words) in cases.iter().filter(|case| can_compile(&case.0[2..])) {
        let ran = stress(name, source);
        assert!(ran.code == 1 && ran.stdout.contains(words) && ran.stdout.len() < 2000, "{ran:?}");
    }
}

#[test]
fn a_function_is_called_wherever_it_is_declared() {
    let (plain, typed) = ("n, m, x, y, r, c, k", "int n, int m, int x, int y, int r, int c, int k");
    let script = format!("function solution({plain}) {{ return 'ud'; }}");
    let method = format!("solution({typed}) {{ return \"ud\"; }}");
    let sources = [
        ("a.js", format!("{script}\nexport default solution")),
        ("a.js", format!("const fs = require('fs');\nexport default {script}")),
        ("a.mjs", format!("import fs from 'node:fs';\nexport {script}")),
        ("a.js", format!("module.exports = {script}")),
        ("a.js", format!("exports.solution = ({plain}) => 'ud'")),
        ("a.js", format!("class Solution {{ a = 'ud'; solution({plain}) {{ return this.a; }} }}")),
        ("a.js", format!("class Helper {{ solution({plain}) {{ return 'd'; }} }}\n{script}")),
        ("a.py", format!("class Solution:\n  def solution(self, {plain}): return 'ud'")),
        ("a.py", format!("class Solution:\n  @staticmethod\n  def solution({plain}): return 'ud'")),
        (
            "a.java",
            format!("public class Main {{ class A {{ private class B {{ String {method} }} }} }}"),
        ),
        ("a.cpp", format!("struct Cell; class Solution {{ public: const char* {method} }};")),
        (
            "a.c",
            format!(
                "#include <math.h>\nchar* solution({typed}) {{ char* new = \"ud\"; return new + (cbrt(k) < 0); }}"
            ),
        ),
    ];
    for (name, source) in sources.iter().filter(|case| can_compile(&case.0[2..].replace('m', ""))) {
        let ran = stress(name, source);
        assert!(ran.code == 1 && ran.stdout.contains("Its output:\n  ud"), "{source}: {ran:?}");
    }
}

#[test]
fn a_call_that_cannot_be_made_is_not_the_solutions_crash() {
    let (plain, typed) = ("n, m, x, y, r, c, k", "int n, int m, int x, int y, int r, int c, int k");
    let sources = [
        ("a.py", format!("def main():\n  def solution({plain}): return 'd'")),
        ("a.py", format!("def solution({plain}, more): return 'd'")),
        (
            "a.py",
            format!("class A:\n  def __init__(self, a): pass\n  def solution(self, {plain}): pass"),
        ),
        ("a.py", format!("import my_helpers\ndef solution({plain}): return 'd'")),
        ("a.js", format!("require('./helpers'); function solution({plain}) {{}}")),
        ("a.js", format!("export default function ({plain}) {{ return 'd'; }}")),
        ("a.py", format!("class Solution:\n  def escape(self, {plain}): return 'd'")),
        ("a.js", format!("function main() {{ function solution({plain}) {{}} }}")),
        (
            "a.java",
            format!("class A {{ A(int a) {{}} String solution({typed}) {{ return null; }} }}"),
        ),
        (
            "a.java",
            format!(
                "class A {{ String solution({}) {{ return null; }} }}",
                typed.replace("int", "Long")
            ),
        ),
    ];
    for (name, source) in sources.iter().filter(|case| can_compile(&case.0[2..])) {
        stress(name, source).gives(2, "").says("nothing was judged");
    }
    if can_compile("py") {
        let ran = stress("a.py", format!("def solution({plain}): return len(n)"));
        assert!(ran.code == 1 && ran.stdout.contains("TypeError"), "{ran:?}");
    }
}

#[test]
fn a_file_is_read_however_it_was_saved() {
    if !can_compile("py") {
        return;
    }
    let source = "def solution(n, m, x, y, r, c, k):\r\n    return 'd'\r\n";
    let utf16 = format!("\u{FEFF}{source}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let legacy = [b"# \xB9\xCC\xB7\xCE\r\n", source.as_bytes()].concat();
    let clean = stress("a.py", source.replace('\r', ""));
    assert!(clean.stdout.contains("Its output:\n  d"), "{clean:?}");
    for bytes in [format!("\u{FEFF}{source}").into_bytes(), utf16, legacy] {
        stress("my answer.PY", bytes).gives(1, &clean.stdout);
    }
}

#[test]
fn what_cannot_be_compiled_is_bad_input() {
    for (ending, _) in LANGUAGES.into_iter().filter(|language| can_compile(language.0)) {
        let source = if ending == "java" { "\nclass A { void main( }" } else { "\nint main( }" };
        let line =
            if ending == "py" { "\"a.py\", line 2".to_owned() } else { format!("a.{ending}:2") };
        stress(&format!("a.{ending}"), source).gives(2, "").says("does not compile").says(&line);
    }
    if can_compile("cpp") {
        let source = "\nchar* solution(int, int, int, int, int, int, int) { return typo; }";
        stress("a.cpp", source).gives(2, "").says("a.cpp:2").says("return typo;");
    }
    stress("a.rb", "").gives(2, "").says(".py, .c, .cpp, .java or .js");
    stress("a.java", "class Solution {}").gives(2, "").says("no function solution").says("no main");
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.cpp"), "").unwrap();
    let mut command = Command::new(PROGRAM);
    command.current_dir(&folder).env("PATH", folder.path());
    let output = command.args(["judge", "stress", "division", "a.cpp"]).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(String::from_utf8(output.stderr).unwrap().contains("needs g++"));
}
