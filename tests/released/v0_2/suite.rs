//! `suite`.

use std::collections::HashSet;
use std::fmt::{self, Display};
use std::hash::Hash;

use presolved::chomp::Rows;
use presolved::dwarves::Test;
use presolved::suite::{self, Case, ChompCase, Depth, TrominoCase};
use presolved::text::{self, Kind, Reader};

use super::{Plain, input};

/// A case from outside the crate, so that the trait cannot gain a required item or a supertrait.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Number(u64);

impl Display for Number {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0)
    }
}

impl Case for Number {
    fn suite(_: Depth, seed: u64) -> Vec<Self> {
        vec![Self(seed)]
    }

    fn read(_: &mut Reader<'_>) -> Result<Self, text::Error> {
        Ok(Self(7))
    }

    fn smaller(&self, line: Option<u64>) -> Vec<Self> {
        line.into_iter().chain(self.0.checked_sub(1)).map(Self).collect()
    }
}

fn validate<C: Case>(source: impl std::io::Read, name: &str) -> Result<C, text::Error> {
    suite::validate::<C>(source, name)
}

fn shrink<C: Case, E>(
    case: C,
    line: Option<u64>,
    run: impl FnMut(&C) -> Result<Option<Option<u64>>, E>,
) -> Result<C, E> {
    suite::shrink::<C, E>(case, line, run)
}

#[test]
fn traits() {
    fn _supertraits<C: Case>() {
        fn check<T: Clone + Display + Eq + Hash>() {}
        check::<C>();
    }
    implements!(Depth => Plain + Copy + Eq);
    implements!(ChompCase => Plain + Case);
    implements!(TrominoCase => Plain + Copy + Case);
    assert_eq!([Depth::Stored, Depth::Usual, Depth::Exhaustive].map(|it| it as u8), [0, 1, 2]);
}

#[test]
fn suites_are_valid_and_repeatable() {
    fn check<C: Case>() {
        for depth in [Depth::Stored, Depth::Usual] {
            let cases: Vec<C> = C::suite(depth, 5_u64);
            assert!(!cases.is_empty() && cases == C::suite(depth, 5));
            assert_eq!(cases.iter().collect::<HashSet<_>>().len(), cases.len());
            for case in cases {
                assert!(validate::<C>(format!("{case}\n").as_bytes(), "in") == Ok(case));
            }
        }
    }
    check::<ChompCase>();
    check::<TrominoCase>();
    check::<Test>();
}

#[test]
fn cases_are_read_leniently_and_validated_strictly() {
    fn check<C: Case>(loose: &str, exact: &str, past_the_limit: &str) {
        assert_eq!(C::read(&mut input(loose)).unwrap().to_string(), exact);
        assert!(C::read(&mut input(past_the_limit)).is_err());
        for text in [loose, exact, past_the_limit] {
            let refusal = validate::<C>(text.as_bytes(), "in").err();
            assert_eq!(refusal.map(|it| it.kind()), Some(Kind::Malformed), "{text}");
        }
    }
    check::<ChompCase>("2 1 3 3 3 2 5,4,0\n", "2\n1 3 3 3\n2 5 4 0", "1\n1 101 0 0\n");
    check::<TrominoCase>("2 1,4\n", "2\n1 4", "10\n1 1\n");
    check::<Test>("HACK 2 0 1\n", "hack\n2\n0 1", "31\n");
    assert!(validate(&b"7\n"[..], "in") == Ok(Number(7)));

    let position: fn(&ChompCase, Option<u64>) -> Rows = ChompCase::position;
    let case = ChompCase::read(&mut input("2\n1 3 3 3\n2 5 4 1\n")).unwrap();
    assert_eq!(position(&case, Some(2)), Rows::new(&[5, 4, 1]).unwrap());
    assert_eq!(position(&case, None), Rows::new(&[3, 3, 3]).unwrap());
}

#[test]
fn failures_shrink() {
    fn smallest<C: Case>(text: &str, line: Option<u64>, fails: fn(&str) -> bool) -> String {
        let run = |case: &C| Ok::<_, ()>(fails(&case.to_string()).then_some(None));
        shrink(C::read(&mut input(text)).unwrap(), line, run).unwrap().to_string()
    }
    let chomp = "3\n1 3 3 3\n2 5 4 1\n3 9 9 9\n";
    assert_eq!(smallest::<ChompCase>(chomp, Some(2), |it| it.contains("5 4 1")), "1\n1 5 4 1");
    assert_eq!(smallest::<TrominoCase>("9 3 1", None, |it| it.contains("\n3 ")), "2\n3 1");
    assert_eq!(smallest::<Test>("hack 3 0 0 1", None, |it| it.ends_with('1')), "hack\n1\n1");

    let mut tried = Vec::new();
    let run = |case: &Number| {
        tried.push(case.0);
        Ok::<_, ()>((case.0 >= 4).then_some(None))
    };
    assert!(shrink(Number(90), Some(5), run) == Ok(Number(4)));
    assert_eq!(tried, [5, 4, 3]);
    assert!(shrink(Number(9), None, |_| Err("stopped")) == Err("stopped"));
}
