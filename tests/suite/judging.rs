//! `test` runs a solution as a judge does, and reports what a contestant needs.

use serde_json::Value;

use crate::support::Folder;

const CASE: &str = "--case '1 1 3 3 3'";

fn report(folder: &Folder, arguments: &str) -> Value {
    serde_json::from_str(&folder.shell(&format!("presolved chomp test --json {arguments}")).out)
        .unwrap()
}

/// A folder with `./solution`, which runs some C and then answers `CASE` rightly.
fn solution(functions: &str, body: &str) -> Folder {
    let headers = ["pthread", "stdio", "stdlib", "sys/wait", "unistd"];
    let headers = headers.map(|name| format!("#include <{name}.h>\n")).concat();
    let source = format!("{headers}\n{functions}\nint main(void) {{ {body}; puts(\"1 W 2 2\"); }}");
    let folder = Folder::new().with("solution.c", source);
    folder.shell("cc -w -pthread -o solution solution.c").ok();
    folder
}

const TOUCH: &str =
    "void touch(volatile char *at, long size) { while (size > 0) at[size -= 4096] = 1; }";

#[test]
fn the_stack_is_as_large_as_the_system_allows_and_threads_still_start() {
    let folder = solution(
        &format!(
            "{TOUCH} void *idle(void *it) {{ char row[6 << 20]; touch(row, sizeof row); return it; }}"
        ),
        "char table[64 << 20]; touch(table, sizeof table); pthread_t thread;
         for (int each = 0; each < 20; each++) if (pthread_create(&thread, 0, idle, 0)) abort();
         pthread_join(thread, 0)",
    );
    for limits in ["ulimit -Ss 8192", "ulimit -Ss 8192; ulimit -Hs 100000"] {
        folder
            .shell(&format!("{limits}; presolved chomp test {CASE} -- ./solution"))
            .says(0, "accepted");
    }
    assert_ne!(folder.shell("ulimit -Ss 8192; ./solution").code, 0);
}

#[test]
fn a_crash_is_given_only_the_cause_that_fits() {
    let report = |functions: &str, body: &str| {
        let test = format!("presolved chomp test {CASE} -- ./solution");
        let report = solution(functions, body).shell(&test).says(1, "crash: ").out;
        report.contains("filled its stack of 256.0 MiB")
    };
    let down = "int down(int n) { volatile int a[8]; a[0] = n; return down(n + 1) + a[0]; }";
    assert!(report(down, "down(0)"));
    let limited = format!("presolved chomp test {CASE} --memory-limit 100MB -- ./solution");
    solution(down, "down(0)").shell(&limited).says(1, "memory limit: ").says(1, "was its stack");
    assert!(!report("", "getchar(); *(volatile int *)0 = 1"));
    assert!(!report(TOUCH, "touch(malloc(300 << 20), 300 << 20); *(volatile int *)0 = 1"));
    assert!(!report("", "fgetc(fopen(\"input.txt\", \"r\"))"));
}

#[test]
fn a_command_that_cannot_start_is_told_its_mistake() {
    let folder = Folder::new().with("a.cpp", "").with("x.py", "").with("locked", "#!/bin/sh\n");
    let folder = folder.with("plain", "echo 1 L\n").with("windows", "#!/bin/sh\r\n");
    folder.shell("chmod +x plain windows").ok();
    for (command, words) in [
        ("plain", "write ./plain"),
        ("'python3 x.py'", "without quotes"),
        ("./a.cpp", "compile it first"),
        ("a.cpp", "compile it first"),
        ("x.py", "try `-- python3 x.py`"),
        ("./plain", "must start with a #! line"),
        ("./windows", "ends in a carriage return"),
        ("./locked", "chmod +x ./locked"),
    ] {
        assert_eq!(
            folder.shell(&format!("presolved chomp test -- {command}")).says(2, words).out,
            ""
        );
    }
}

#[test]
fn only_test_gives_a_right_chomp_answer() {
    let folder = Folder::new().with("in", "1\n1 3 3 3\n");
    folder.run("chomp test --case in -- echo 1 W 3 1", "").says(1, "A right output:\n  1 W 2 2\n");
    assert!(!folder.run("chomp check in -", "1 W 3 1").says(1, "rejected").out.contains("1 W 2 2"));
}

#[test]
fn what_a_solution_says_after_the_verdict_is_left_out() {
    let complain = "while read reply; do :; done; echo EOFError >&2";
    for (start, verdict) in [("echo 0 -1", "wrong answer"), (":", "time limit")] {
        let folder = Folder::new().with("solution", format!("echo early >&2; {start}; {complain}"));
        for _ in 0..if verdict == "time limit" { 1 } else { 20 } {
            let ran = folder.run("dwarves test --case 1 --time-limit 1 -- sh solution", "");
            assert!(!ran.says(1, verdict).says(1, "  early\n").out.contains("EOFError"));
        }
    }
}

#[test]
fn a_solution_may_wait_for_its_input_to_end() {
    let test = "presolved dwarves test --case 2 -- sh -c";
    for waiting in ["cat > /dev/null; true", "exec cat > /dev/null"] {
        Folder::new().shell(&format!("{test} 'presolved dwarves; {waiting}'")).says(0, "accepted");
    }
}

/// DOMjudge connects the two programs directly. Kattis holds the solution's input open, as `3>` does
/// here, until the referee has exited.
#[test]
fn under_the_kattis_protocol_a_solution_may_wait_for_its_input_to_end() {
    let referee = "presolved dwarves referee --protocol kattis count ans . < moves > replies";
    let solution = "(presolved dwarves; cat > /dev/null; echo $last) > moves < replies";
    for (holding, last, code) in [("", "", 42), ("", "junk", 43), ("exec 3> replies;", "", 42)] {
        let script = format!(
            "mkfifo moves replies; last={last}; {solution} & {referee} & {holding} wait $!"
        );
        assert_eq!(Folder::new().with("count", "5").shell(&script).code, code, "{script}");
    }
}

#[test]
fn the_input_and_the_output_are_files_and_a_flood_is_still_stopped() {
    let test = |script: &str| {
        let test = "presolved tromino test --case 9,100,37 --time-limit 600 -- sh solution";
        Folder::new().with("solution", script).shell(test)
    };
    test("[ -f /dev/stdin -a -f /dev/stdout ] && presolved tromino /dev/stdin").says(0, "accepted");
    for flood in ["exec yes", "head -c 9000000 /dev/zero", "truncate -s 1T /dev/stdout; sleep 600"]
    {
        test(flood).says(1, "floods its output");
    }
}

#[test]
fn every_run_has_the_same_limit_on_open_files() {
    let folder =
        Folder::new().with("solution", "[ $(ulimit -n) = 300 ] && sleep 0.15 && presolved tromino");
    folder
        .shell("ulimit -Sn 300; presolved tromino test --max 1 -- sh solution")
        .says(0, "accepted");
}

#[test]
fn resident_memory_is_reported_and_judged() {
    let folder = solution(TOUCH, "touch(malloc(4000L << 20), 100 << 20)");
    for command in ["./solution", "sh -c './solution; true'"] {
        let peak = report(&folder, &format!("{CASE} -- {command}"))["peak_bytes"].as_u64().unwrap();
        assert!((100 << 20..110 << 20).contains(&peak), "{peak}");
        for (limit, verdict) in [("120MB", "accepted"), ("90MB", "memory_limit")] {
            let report = report(&folder, &format!("{CASE} --memory-limit {limit} -- {command}"));
            assert_eq!(report["verdict"], verdict);
        }
    }
}

#[test]
fn a_solution_is_stopped_once_its_processes_together_pass_the_limit() {
    let folder = solution(TOUCH, "fork(); touch(malloc(60 << 20), 60 << 20); pause()");
    for puzzle in ["chomp", "dwarves"] {
        let test = format!("{puzzle} test --memory-limit 100MB --time-limit 600 -- ./solution");
        folder.run(&test, "").says(1, "memory limit: ").says(1, "--memory-limit 100000000B");
    }
}

#[test]
fn a_process_counts_after_its_first_thread_has_ended() {
    let hold = "void *hold(void *it) { touch(malloc(60 << 20), 60 << 20); pause(); }";
    let body = "fork(); pthread_t thread; pthread_create(&thread, 0, hold, 0); pthread_exit(0)";
    let arguments = format!("{CASE} --memory-limit 100MB --time-limit 60 -- ./solution");
    let report = report(&solution(&format!("{TOUCH} {hold}"), body), &arguments);
    assert_eq!(report["verdict"], "memory_limit");
}

#[test]
fn a_small_memory_limit_needs_its_unit() {
    let folder = Folder::new();
    for (command, rest) in [
        ("chomp test", "-- true"),
        ("tromino test", "-- true"),
        ("dwarves test", "-- true"),
        ("chomp ask 4x7", ""),
        ("chomp losing 4x7", ""),
        ("tromino count 6x6", ""),
    ] {
        for limit in ["1", "256", "262144"] {
            let ran = folder.run(&format!("{command} --memory-limit {limit} {rest}"), "");
            ran.says(2, &format!("needs its unit, as in {limit}MB"));
        }
    }
    for limit in ["256MB", "256m", "268435456"] {
        folder.run(&format!("chomp ask 4x7 --memory-limit {limit}"), "").ok();
    }
}

#[test]
fn the_command_that_repeats_a_failure_keeps_a_small_memory_limit() {
    let folder = Folder::new();
    let test = format!("presolved chomp test {CASE} --memory-limit 1kB -- sleep 100");
    let report = folder.shell(&test).says(1, "more than 1.0 kB").out;
    let (_, rest) = report.split_once("To repeat it:\n").unwrap();
    folder.shell(rest.lines().next().unwrap()).says(1, "more than 1.0 kB");
}

#[test]
fn the_recipe_for_cms_runs_as_a_program() {
    let (_, section) = include_str!("../../docs/judging.md").split_once("## With CMS").unwrap();
    let (_, rest) = section.split_once("```sh\n").unwrap();
    let (recipe, _) = rest.split_once("```").unwrap();
    assert!(recipe.starts_with("#!"), "a shell runs a script with no such line, but CMS does not");
    let folder = Folder::new().with("recipe", recipe).with("in", "1\n1 3 3 3\n");
    let folder = folder.with("right", "1 W 2 2\n").with("wrong", "1 L\n");
    folder.shell("install recipe checker").ok();
    let check = |files: &str| {
        let ran = folder.shell(&format!("./checker {files}"));
        (ran.code, ran.out, ran.err)
    };
    assert_eq!(check("in right right"), (0, "1.0\n".into(), "translate:success\n".into()));
    assert_eq!(check("in right wrong"), (0, "0.0\n".into(), "translate:wrong\n".into()));
    assert_eq!(check("absent right right"), (1, String::new(), String::new()));
}

#[test]
fn kattis_may_pass_further_arguments_and_our_own_flags_keep_their_meaning() {
    let folder = Folder::new().with("in", "1\n1 4 4 4\n");
    let check = |more: &str| {
        folder.run(&format!("chomp check --protocol kattis in ans . {more}"), "1 W 3 2\n")
    };
    check("case_sensitive space_change_sensitive").says(42, "");
    check("--most 3").says(42, "");
    check("--max 4").says(42, "");
    check("--max 3").says(2, "the limit of 3");
}

#[test]
fn memory_that_processes_share_counts_once() {
    let children = [
        "if (!fork() || !fork()) pause(); usleep(400000)",
        // Each share changes while the shares are being read.
        "for (int round = 0; round < 40; round++) {
             for (int each = 0; each < 8; each++) if (!fork()) usleep(3000 * each), _exit(0);
             while (wait(0) > 0) {}
         }",
        // These have no memory of their own, as when a subprocess starts.
        "for (int each = 0; each < 40; each++) if (vfork()) wait(0); else usleep(15000), _exit(0)",
        "if (!vfork()) usleep(700000), _exit(0)",
    ];
    for children in children {
        let body = format!("touch(malloc(60 << 20), 60 << 20); {children}");
        let arguments = format!("{CASE} --memory-limit 80MB --time-limit 600 -- ./solution");
        let report = report(&solution(TOUCH, &body), &arguments);
        assert_eq!(report["verdict"], "accepted", "{children}");
    }
}

#[test]
fn the_end_of_standard_error_is_kept() {
    let folder =
        Folder::new().with("noisy", "yes debug | head -n 90000 >&2; echo the cause >&2; exit 1");
    let stderr = report(&folder, "-- sh noisy")["failure"]["stderr"].as_str().unwrap().to_owned();
    assert!(stderr.ends_with("debug\nthe cause\n") && stderr.len() < 70_000);
    folder.run("chomp test --save kept -- sh noisy", "").says(1, "  the cause\n");
    assert_eq!(folder.read("kept/failure.err"), stderr);
    folder.run("chomp test -- true", "").says(1, "or writing a file");
    folder.shell("presolved chomp test -- sh -c 'echo $(seq 3000) end >&2'").says(1, "3000 end\n");
    folder.run("dwarves referee -- sh noisy", "").says(1, "the cause\n");
}

#[test]
fn a_failure_that_does_not_repeat_is_called_so() {
    let folder = Folder::new().with("once", "mkdir ran && exit 1; exec presolved chomp");
    assert_eq!(report(&folder, "--no-sandbox -- sh once")["failure"]["repeats"], false);
    assert_eq!(report(&folder, "-- false")["failure"]["repeats"], true);
    folder
        .shell("rmdir ran; presolved chomp test --no-sandbox -- sh once")
        .says(1, "did not repeat");
}

#[test]
fn a_saved_case_can_be_run_and_an_acceptance_clears_it() {
    let folder = Folder::new().with("kept/notes", "mine").with("2", "hack 1 1");
    folder.run("dwarves test --save kept -- true", "").says(1, "wrong answer");
    let test =
        |flags: &str| folder.shell(&format!("presolved dwarves test {flags} -- presolved dwarves"));
    test("--case kept/failure.in").says(0, "  < 1\n  > 0 0\n  < black\n");
    test("--case 2").says(0, "  < 2\n");
    test("--case absent.in").says(2, "nor is it the name of a file");
    test("--case kept/failure.in --save kept").says(2, "also reads it");
    test("--case 3 --save kept").ok();
    assert_eq!(folder.shell("ls kept").ok(), "notes\n");
}

#[test]
fn the_command_that_repeats_a_failure_works_when_pasted() {
    let folder = Folder::new().with("วิธีแก้ हिन्दी.sh", r#"printf '%s|' "$@" >> seen"#);
    let test = r#"presolved tromino test --max 3 --format grid --no-sandbox -- sh 'วิธีแก้ हिन्दी.sh' "it's
  two lines" '' "$(printf 'a\tb')""#;
    let report = folder.shell(test).says(1, "'วิธีแก้ हिन्दी.sh'").out;
    assert!(report.contains("--max 3"));
    let escaping = folder.shell(r#"presolved chomp test -- false "$(printf '\033\377')""#);
    assert!(!escaping.says(1, r"u{1b}").out.contains('\x1b'));
    let (_, pasted) = report.split_once("To repeat it:\n").unwrap();
    let pasted = pasted.split_once("\n\n").unwrap().0;
    let script = format!("mv seen first; {pasted}\ncmp first seen");
    folder.shell(&script).says(0, "the number on cell 1,1");
}

#[test]
fn one_job_leaves_the_helpers_of_another_alone() {
    // The answer comes from an orphan in a session of its own, while another stays behind.
    let script = "exec 3<&0; mkfifo $$; (setsid sleep 100 & echo $! >> pids)
                  (setsid sh -c 'sleep 0.0$(($$ % 9)); presolved chomp' <&3 > $$ &); cat $$";
    let folder = Folder::new().with("solution", script);
    assert_eq!(report(&folder, "--jobs 4 --no-sandbox -- sh solution")["verdict"], "accepted");
    assert!(
        folder.read("pids").lines().all(|pid| !std::path::Path::new("/proc").join(pid).exists())
    );
}

#[test]
fn a_solution_may_print_a_grid() {
    let script = "read m; read r c; exec presolved tromino tile $((1 << m))x$((1 << m)) --hole $r,$c --format grid";
    let folder = Folder::new().with("grid", script);
    folder.shell("presolved tromino test --max 3 --format grid -- sh grid").says(0, "accepted");
    folder.shell("presolved tromino test --max 3 -- sh grid").says(1, "wrong answer");
}
