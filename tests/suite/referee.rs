//! `dwarves referee` against right solutions, and against one wrong one for each fault.

use crate::support::{Folder, Ran};

/// Bisects a horizontal line, as contestants do. `first` runs before the loop, `last` after it.
fn bisecting(first: &str, last: &str) -> String {
    format!(
        "read n; low=0; high=1000000000; left=; {first}
         while [ $n -gt 0 ]; do
           middle=$(((low + high) / 2)); echo $middle 1; read colour; n=$((n - 1))
           if [ $colour = ${{left:=$colour}} ]; then low=$middle; else high=$middle; fi
         done
         {last}"
    )
}

const ANCHOR: &str = "echo 0 1; read left; n=$((n - 1))";
const SLANTED: &str = "echo $low 0 $high 2";
const UPRIGHT: &str = "echo $(((low + high) / 2)) 0 $(((low + high) / 2)) 2";
const ONE_POINT: &str = "read n; echo 0 0; read colour";

fn referee(folder: &Folder, flags: &str, solution: &str) -> Ran {
    std::fs::write(folder.path("solution.sh"), solution).unwrap();
    folder.shell(&format!("presolved dwarves referee {flags} -- sh solution.sh"))
}

fn judge(flags: &str, solution: &str) -> Ran {
    referee(&Folder::new(), flags, solution)
}

#[test]
fn right_solutions_are_accepted() {
    for flags in ["", "--points 1", "--hats random", "--hats RANDOM --seed 99"] {
        assert!(judge(flags, &bisecting(ANCHOR, SLANTED)).ok().starts_with("accepted"));
    }
    assert_eq!(
        judge("--points 87", "exec presolved dwarves").ok(),
        "accepted: the line separates 87 of 87 points\n"
    );
    judge("--points 1", &format!("{ONE_POINT}; printf '1 0 1 1 \\r\\n\\n'")).ok();
    judge("--points 1", &format!("{ONE_POINT}; printf '1 0 1 1'")).ok();

    let sample = "read n; for p in '0 0' '3 1' '2 3' '4 4' '0 2'; do echo $p; read c; echo $c >&2; done; echo 1 3 4 1";
    let ran = referee(&Folder::new().with("hack", "hack\n5\n0 0 1 1 0\n"), "--hats hack", sample);
    assert_eq!(ran.says(0, "accepted").err, "black\nblack\nwhite\nwhite\nblack\n");
}

#[test]
fn the_adaptive_referee_beats_both_common_mistakes_at_30() {
    let rounding_up = |script: String| script.replace("(low + high) / 2", "(low + high + 1) / 2");
    for (solution, words) in [
        (bisecting("", SLANTED), "is named twice"),
        (rounding_up(bisecting("", SLANTED)), "is named twice"),
        (bisecting("left=black", SLANTED), "is named twice"),
        (bisecting("left=white", SLANTED), "is named twice"),
        (bisecting(ANCHOR, UPRIGHT), "runs through the named point"),
        (rounding_up(bisecting(ANCHOR, UPRIGHT)), "runs through the named point"),
    ] {
        judge("--points 29", &solution).says(0, "accepted");
        judge("", &solution).says(1, words);
    }
    judge("--points 31", &bisecting(ANCHOR, SLANTED)).says(1, "is named twice");
}

#[test]
fn a_rejection_replays_from_its_hack_file() {
    let solution = bisecting("", SLANTED);
    let first = judge("", &solution).says(1, "hack\n30\n");
    let hack = &first.out[first.out.find("hack\n").unwrap()..];
    let replay = referee(&Folder::new().with("hack", hack), "--hats hack", &solution);
    assert_eq!((replay.code, &replay.out), (1, &first.out));
}

#[test]
fn a_seed_fixes_the_colours() {
    let colours = |seed| {
        judge(&format!("--hats random --points 12 --seed {seed}"), &bisecting(ANCHOR, "")).out
    };
    assert!(colours(1).ends_with("hack\n12\n0 0 0 1 1 1 1 0 1 0 0 0\n"), "{}", colours(1));
    assert_ne!(colours(1), colours(2));
}

#[test]
fn each_wrong_answer_is_named() {
    let naming = |points: &str, line: &str| {
        format!("read n; for p in {points}; do echo $p; read c; done; echo {line}")
    };
    let folder = Folder::new().with("mixed", "hack 2 0 1").with("plain", "hack 2 1 1");
    for (flags, solution, words) in [
        ("--points 1", naming("'-1 0'", ""), "solution:1: (-1, 0) is off the grid"),
        (
            "--points 1",
            naming("'0 0'", "0 1 1000000001 1"),
            "solution:2: (1000000001, 1) is off the grid",
        ),
        ("--points 1", naming("'0 0'", "5 5 5 5"), "both are (5, 5)"),
        (
            "--points 1",
            naming("'0.5 0'", ""),
            "expected the x of point 1 of 1, an integer, found \"0.5\"",
        ),
        ("--points 1", naming("'0,0'", ""), "found \"0,0\""),
        (
            "--points 2",
            naming("'0 0'", "1 0 1 1"),
            "expected the x of the final line's second point",
        ),
        (
            "--points 1",
            naming("'0 0'", "1 0 1 1; echo done"),
            "after the final line, found \"done\"",
        ),
        (
            "--hats mixed",
            naming("'0 0' '1 1'", "5 0 5 1"),
            "black (0, 0) and white (1, 1) are on the same side",
        ),
        (
            "--hats plain",
            naming("'0 0' '9 1'", "5 0 5 1"),
            "(0, 0) and (9, 1) are both white, but the line parts them",
        ),
        ("--points 4", naming("'0 0' '9 9' '0 9' '9 0'", "4 0 4 1"), "rejected: solution:5:"),
        (
            "--points 3",
            naming("'0 0' '2 2' '4 4'", "1 0 1 9"),
            "from point 3 on, no line could be right",
        ),
    ] {
        referee(&folder, flags, &solution).says(1, words);
    }
}

#[test]
fn a_solution_that_does_not_take_part_is_told_how() {
    let right = format!("{ONE_POINT}; echo 1 0 1 1");
    for (solution, words) in [
        ("read n; kill -SEGV $$", "the solution crashed (signal: 11"),
        ("read n; exit 7", "the solution crashed (exit status: 7)"),
        (
            ONE_POINT,
            "the x of the final line, found the end of the output; the solution exited early",
        ),
        ("read n; exec >&-; sleep 100", "closed its output early"),
        ("read n; sleep 100 & exit 0", "exited early"),
        ("read n; yes ''", "floods its output"),
        ("read n; yes", "found \"y\""),
        ("read n; cat /dev/zero", "in at most 1024 bytes"),
        ("echo 0 0; echo 0 0 1 1", "it never read its input"),
        (
            &format!("{right}; exit 3"),
            "the line is right, but then the solution crashed (exit status: 3)",
        ),
        (
            &format!("{ONE_POINT}; echo 0 0 1 1; kill -SEGV $$"),
            "runs through the named point (0, 0)",
        ),
        (
            &format!("{ONE_POINT}; printf '0 0 1 1'; kill -SEGV $$"),
            "runs through the named point (0, 0)",
        ),
    ] {
        judge("--points 1 --time-limit 60", solution).says(1, words);
    }
}

#[test]
fn a_solution_that_runs_out_of_time_is_told_why() {
    let solutions = [
        (
            "presolved dwarves | sort",
            "while waiting for point 1 of 1; its output came only once its input was closed, so it does not flush",
        ),
        ("read n; sleep 100", "the time limit of 1.5 s passed while waiting for point 1 of 1\n"),
        ("read n; sleep 1.6; echo 0 0; read colour", "while waiting for point 1 of 1\n"),
        ("read n; printf '0 0'; read colour", "with no blank or line end after its last number"),
        ("read n; read more; sleep 100", "it waits for input, but"),
        ("sleep 100", "it never read its input"),
        ("read n; yes >&2", "the rest of the solution's standard error is dropped"),
        ("presolved dwarves; sleep 100", "while waiting for the solution to exit"),
    ];
    std::thread::scope(|scope| {
        for (solution, words) in solutions {
            scope.spawn(move || {
                assert!(
                    judge("--points 1 --time-limit 1.5", solution).says(1, words).err.len()
                        < 70_000
                )
            });
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn no_process_is_left_behind() {
    let family = "sleep 100 & echo $! > pids
                  setsid sh -c 'sleep 100 & echo $! $$ >> pids; touch ready; wait' &
                  echo $$ >> pids; until [ -e ready ]; do sleep 0.01; done";
    for (ending, code) in [
        ("exec presolved dwarves", 0),
        ("echo nonsense; sleep 100", 1),
        ("kill $PPID; sleep 100", 143),
    ] {
        let folder = Folder::new().with("solution.sh", format!("{family}\n{ending}"));
        assert_eq!(
            folder.shell("presolved dwarves referee --no-sandbox -- sh solution.sh; exit $?").code,
            code
        );
        let pids = folder.read("pids");
        assert_eq!(pids.split_whitespace().count(), 4);
        assert!(
            pids.split_whitespace().all(|pid| !std::path::Path::new("/proc").join(pid).exists()),
            "{ending}"
        );
    }
    // A child that the referee inherits from a shell is not the solution's.
    let folder = Folder::new();
    folder.shell("sleep 100 >&- 2>&- & echo $! > pid; exec presolved dwarves referee -- presolved dwarves").ok();
    folder.shell("kill $(cat pid)").ok();
}

#[test]
fn with_no_command_it_talks_to_a_runner() {
    let folder =
        Folder::new().with("test", "hack 2 1 0").with("count", "2").with("feedback/other", "");
    let (right, wrong) = ("0 0\n9 0\n5 0 5 1\n", "0 0\n9 0\n0 1 1 1\n");
    let ran = folder.run("dwarves referee --hats test", right);
    assert_eq!(
        ran,
        Ran {
            code: 0,
            out: "2\nwhite\nblack\n".into(),
            err: "accepted: the line separates 2 of 2 points\n".into()
        }
    );
    assert_eq!(
        folder
            .run("dwarves referee --points 3", "0 0\n0 0\n")
            .says(1, "named twice")
            .out
            .lines()
            .count(),
        4
    );
    folder
        .shell("mkfifo pipe; presolved dwarves < pipe | presolved dwarves referee > pipe")
        .says(0, "accepted");
    folder
        .shell("presolved dwarves referee --time-limit 0.1 <> pipe")
        .says(1, "the time limit of 0.1 s");

    for (output, testlib, kattis) in [(right, 0, 42), (wrong, 1, 43), ("0 0\nhello", 2, 43)] {
        for test in ["test", "count"] {
            assert_eq!(
                folder.run(&format!("dwarves referee --protocol testlib {test} game"), output).code,
                testlib
            );
            assert_eq!(folder.read("game"), output.trim_end_matches("hello"));
            assert_eq!(
                folder
                    .run(&format!("dwarves referee --protocol kattis {test} ans feedback/"), output)
                    .code,
                kattis
            );
            assert_eq!(
                folder.read("feedback/judgemessage.txt").starts_with("accepted"),
                kattis == 42
            );
        }
    }
}

#[test]
fn the_seed_breaks_the_adaptive_hats_ties() {
    let folder = Folder::new().with("seeded", "2 seed 1");
    let replies = |flags: &str| folder.run(&format!("dwarves referee {flags}"), "0 0\n").out;
    assert!(replies("--points 2").starts_with("2\nblack\n"));
    assert!(replies("--points 2 --seed 1").starts_with("2\nwhite\n"));
    assert_eq!(replies("--protocol testlib seeded game"), "2\nwhite\n");
    let whites =
        (2..22).filter(|seed| replies(&format!("--points 1 --seed {seed}")) == "1\nwhite\n");
    assert!((4..17).contains(&whites.count()));
    folder
        .run("dwarves referee --seed 2 --protocol testlib seeded game", "")
        .says(3, "another seed");
}

#[test]
fn a_solutions_numbers_are_tokens() {
    judge("--points 1", "read n; echo 0 1; read c; echo 5 0; echo 6 2").ok();
    judge("--points 1", "read n; printf '0\\f1 '; read c; echo 5 0 6 2").ok();
}

#[test]
fn only_under_kattis_does_junk_after_the_final_line_count() {
    let folder = Folder::new().with("count", "1").with("feedback/other", "");
    for (flags, code) in [
        ("--points 1", 0),
        ("--protocol testlib count game", 0),
        ("--protocol kattis count ans feedback", 43),
    ] {
        for pause in ["0", "0.05"] {
            let script = format!(
                "(echo 0 0 5 0 5 1; sleep {pause}; echo junk) 2>&- | presolved dwarves referee {flags}"
            );
            assert_eq!(folder.shell(&script).code, code, "{script}");
        }
    }
}

#[test]
fn under_a_protocol_the_system_keeps_time_and_a_fault_ends_the_replies() {
    let folder = Folder::new().with("count", "3").with("feedback/other", "");
    let kattis = "dwarves referee --protocol kattis count ans feedback float_tolerance 1e-6 -x";
    assert_eq!(folder.run(kattis, "0 0\n0 0\n").says(43, "").out, "3\nblack\n");
    folder.shell(&format!("mkfifo pipe; timeout 10.5 presolved {kattis} <> pipe")).says(124, "3\n");
}

#[test]
fn under_testlib_the_flags_cannot_change_the_tests_hats() {
    let folder = Folder::new().with("count", "2").with("seeded", "2 seed 7");
    let folder = folder.with("hack", "hack 2 1 0");
    let play = |arguments: &str| {
        folder.shell(&format!("presolved dwarves referee {arguments} -- presolved dwarves"))
    };
    for flags in
        ["--seed 7 count", "--hats random count", "--hats random seeded", "--hats hack count"]
    {
        play(&format!("--protocol testlib {flags} game")).says(3, "from this file alone");
        play(&format!("--protocol kattis {flags} ans .")).says(42, "");
    }
    for flags in ["--points 2 --hats adaptive --seed 0 count", "--seed 7 seeded", "--seed 7 hack"] {
        play(&format!("--protocol testlib {flags} game")).says(0, "ok");
    }
}

#[test]
fn files_that_a_runner_holds_open_are_written_in_place() {
    let folder = Folder::new().with("count", "1").with("game", "").with("report", "");
    let script = "exec 3< game 4< report
        echo 0 0 5 0 5 1 | presolved dwarves referee --protocol testlib --group -1 count game ans report
        cat <&3; cat <&4";
    assert_eq!(
        folder.shell(script).out,
        "1\nblack\n0 0\n5 0 5 1\nthe line separates 1 of 1 points"
    );
}

#[test]
fn the_judges_own_mistakes_are_not_verdicts() {
    let folder = Folder::new()
        .with("hack", "hack 2 1 0")
        .with("short", "hack 3 1 0")
        .with("count", "2")
        .with("bare", "2 1 0")
        .with("grey", "hack 1 2");
    for (flags, code, words) in [
        ("-- ./absent", 2, "cannot run ./absent"),
        ("--hats short", 2, "short:1: expected colour 3 of 3, found the end of the input"),
        ("--hats grey", 2, "from 0 to 1"),
        ("--hats count", 2, "expected the hack format"),
        ("--hats bare", 2, "colours need `hack` first"),
        ("--hats hack --points 3", 2, "expected 3 points"),
        ("--hats -", 2, "standard input carries the dialogue"),
        ("--points 501", 2, "--points"),
        ("--time-limit nan", 2, "expected seconds"),
        ("count", 2, "--protocol"),
        ("--protocol testlib --hats random hack game", 3, "and so does --hats"),
        ("--protocol testlib count", 3, "takes INPUT OUTPUT"),
    ] {
        assert_eq!(folder.run(&format!("dwarves referee {flags}"), "").says(code, words).out, "");
    }
}

#[test]
fn the_picture_gives_each_point_a_rung() {
    let folder = Folder::new();
    for (solution, title, points) in [
        ("exec presolved dwarves".to_owned(), "accepted after 30", 30),
        (bisecting("", SLANTED), "rejected after 29", 29),
        ("exit".to_owned(), "rejected after 0", 0),
    ] {
        referee(&folder, "--svg game.svg", &solution);
        let (texts, circles) = folder.picture("game.svg", "circle");
        assert_eq!((texts[0].clone(), circles), (format!("Dwarves: {title} points"), 2 * points));
        assert_eq!(texts.iter().filter(|text| text.starts_with('(')).count(), points);
    }
}
