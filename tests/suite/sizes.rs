//! `--max`: the contests at other sizes.

use std::collections::{HashMap, HashSet};

use presolved::chomp::ChompContest;
use presolved::dwarves::DwarvesContest;
use presolved::text::Reader;
use presolved::tromino::TrominoContest;
use presolved::{Contest, Depth};

use crate::support::{Folder, numbers, run};

/// Whether a position loses, straight from the rules.
fn loses(rows: [u64; 3], known: &mut HashMap<[u64; 3], bool>) -> bool {
    if let Some(&loses) = known.get(&rows) {
        return loses;
    }
    let mut bites =
        (0..3).flat_map(|row| (u64::from(row == 0)..rows[row]).map(move |kept| (row, kept)));
    let loses = !bites.any(|(row, kept)| loses(bitten(rows, row, kept), known));
    known.insert(rows, loses);
    loses
}

fn bitten(rows: [u64; 3], row: usize, kept: u64) -> [u64; 3] {
    std::array::from_fn(|it| if it < row { rows[it] } else { rows[it].min(kept) })
}

fn texts<C: Contest>(max: u64, depth: Depth) -> Vec<String> {
    let contest = C::default().with_max(max).unwrap();
    let texts = Vec::from_iter(contest.suite(depth, 1).iter().map(|case| format!("{case}\n")));
    let passes = |contest: C| texts.iter().all(|it| contest.validate(it.as_bytes(), "").is_ok());
    assert!(passes(contest), "{} {max}", C::NAME);
    assert!(!contest.with_max(max - 1).is_some_and(passes), "{} never reaches {max}", C::NAME);
    texts
}

#[test]
fn a_suite_reaches_its_size_and_keeps_within_it() {
    for depth in [Depth::Stored, Depth::Usual] {
        _ = [1, 2, 17, 99, 101, 1000].map(|max| texts::<ChompContest>(max, depth));
        _ = [1, 3, 4, 12].map(|max| texts::<TrominoContest>(max, depth));
        _ = [1, 5, 6, 33, 87].map(|max| texts::<DwarvesContest>(max, depth));
    }
    assert_eq!(ChompContest::default().with_max(1001), None);
    run("dwarves test --max 88 -- true", "").says(2, "1..=87");
    run("tromino validate --max 0", "").says(2, "1..=12");
}

#[test]
fn a_chomp_suite_has_its_edges_and_its_losing_positions() {
    let mut known = HashMap::new();
    for max in [21, 110] {
        let texts = texts::<ChompContest>(max, Depth::Usual);
        let lines = texts.iter().flat_map(|text| text.lines().skip(1));
        let tested: HashSet<[u64; 3]> =
            lines.map(|it| numbers(it)[1..].try_into().unwrap()).collect();
        let all =
            (1..=max).flat_map(|p| (0..=p).flat_map(move |q| (0..=q).map(move |r| [p, q, r])));
        for rows in all {
            let is_edge = rows[0] == max && (rows[1] == max || rows[1] == rows[2] || rows[2] == 0);
            assert!(!(loses(rows, &mut known) || is_edge) || tested.contains(&rows), "{rows:?}");
        }
    }
}

#[test]
fn the_chomp_checker_agrees_with_the_rules_past_the_table() {
    let (mut random, mut known) = (fastrand::Rng::with_seed(21), HashMap::new());
    let (contest, mut accepted) = (ChompContest::default().with_max(112).unwrap(), 0);
    for _ in 0..60 {
        let (p, r) = (random.u64(101..=112), random.u64(0..60));
        let losing = (r..=p).find(|&q| loses([p, q, r], &mut known));
        let rows = [p, losing.filter(|_| random.bool()).unwrap_or(random.u64(r..=p)), r];
        let mut answers = vec![("L".to_owned(), loses(rows, &mut known))];
        for (row, column) in (0..3).flat_map(|row| (1..=p + 1).map(move |column| (row, column))) {
            let is_legal = column <= rows[row] && (row, column) != (0, 1);
            let wins = is_legal && loses(bitten(rows, row, column - 1), &mut known);
            if wins || random.u8(..) < 8 {
                answers.push((format!("W {column} {}", row + 1), wins));
            }
        }
        for (answer, is_right) in answers {
            let (input, output) = (format!("1\n1 {p} {} {r}\n", rows[1]), format!("1 {answer}\n"));
            let mut input = Reader::input(input.as_bytes(), "in");
            let verdict = contest.check(&mut input, &mut Reader::output(output.as_bytes(), "out"));
            assert_eq!(verdict.unwrap().is_accepted(), is_right, "{rows:?} {answer}");
            accepted += u32::from(is_right);
        }
    }
    assert!(accepted >= 60);
}

#[test]
fn only_the_checker_goes_past_the_table_and_only_when_asked() {
    let folder = Folder::new().with("in", "1\n1 150 149 0\n");
    folder.run("chomp check --max 150 in -", "1 L").says(0, "accepted");
    folder.run("chomp check --max 150 in -", "1 W 3 1").says(1, "it leaves 2 2, and the reply");
    for refused in ["chomp check --max 149 in -", "chomp check in -", "chomp in"] {
        folder.run(refused, "1 L").says(2, "the bottom row (150) is longer");
    }
}

#[test]
fn a_package_follows_its_size() {
    let folder = Folder::new();
    for (puzzle, max, bound, verdicts) in [
        ("chomp", 3, "(3 ≥", "accepted"),
        ("chomp", 120, "(120 ≥", "accepted run_time_error time_limit_exceeded wrong_answer"),
        ("tromino", 1, "≤ 1)", "accepted wrong_answer"),
        ("dwarves", 12, "≤ 12)", "accepted wrong_answer"),
    ] {
        folder.run(&format!("{puzzle} package p{max} --max {max}"), "").ok();
        let page = folder.read(&format!("p{max}/problem.html"));
        assert!(
            page.contains(bound) && page.contains("<pre>") && !page.contains(['\\', '$', '{', '}'])
        );
        assert!(!folder.read(&format!("p{max}/problem_statement/problem.en.tex")).contains("MAX"));
        let script = format!(
            "cd p{max}; echo $(ls submissions); for test in data/*/*.in; do
                 input_validators/presolved/run < $test
                 [ -s ${{test%in}}ans ] || continue
                 output_validators/presolved/run $test - . < ${{test%in}}ans; [ $? = 42 ] || echo wrong
             done | uniq"
        );
        assert_eq!(folder.shell(&script).ok(), format!("{verdicts}\nvalid\n"));
    }
    folder.run("dwarves package big --max 31", "").says(2, "only up to --max 30: one row");
    assert!(!folder.path("big").exists());
}

#[test]
fn the_help_names_each_commands_own_largest_size() {
    let folder = Folder::new();
    for (puzzle, test, package) in [("chomp", 1000, 200), ("tromino", 12, 10), ("dwarves", 87, 30)]
    {
        folder.run(&format!("{puzzle} test --help"), "").says(0, &format!("up to {test} ["));
        folder.run(&format!("{puzzle} package --help"), "").says(0, &format!("up to {package} ["));
        let refused = folder.run(&format!("{puzzle} package big --max {}", package + 1), "");
        refused.says(2, &format!("only up to --max {package}:"));
    }
}
