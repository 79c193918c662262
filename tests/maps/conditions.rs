//! The grammar of conditions, and whether two can hold together.

use std::sync::Arc;

use runtime::{Condition, Scope, StoryState};
use source::{Code, Diagnostics, FileId, Span, Spanned};
use world::{can_both_hold, condition_text};

use crate::oracle::dice::Dice;
use crate::support::layout::story;
use crate::support::random::seeded;

const FLAGS: [&str; 3] = ["fire", "Ice", "été"];
/// No condition here compares the key with more than one less.
const MOST_GEMS: u32 = 4;

/// Parses text as if it stood between quotes at the start of a file.
fn try_parse(text: &str) -> (Option<Arc<Condition>>, Diagnostics) {
    let written = Spanned::new(text.to_owned(), Span::new(FileId(0), 0..text.len() + 2));
    let mut diagnostics = Diagnostics::default();
    let condition = story(FLAGS, &["gem"]).condition(&written, &mut diagnostics);
    (condition.ok(), diagnostics)
}

#[track_caller]
fn parse(text: &str) -> Arc<Condition> {
    let (condition, diagnostics) = try_parse(text);
    condition.unwrap_or_else(|| panic!("{text}: {diagnostics:?}"))
}

/// Every value of the flags, as bits, with every count of the key.
fn all_values() -> impl Iterator<Item = (usize, u32)> {
    (0..1 << FLAGS.len()).flat_map(|bits| (0..=MOST_GEMS).map(move |gems| (bits, gems)))
}

fn truth_table(condition: &Condition) -> Vec<bool> {
    let holds = |(bits, gems): (usize, u32)| {
        let mut state = StoryState::default();
        for (index, flag) in FLAGS.into_iter().enumerate() {
            state.set_flag(&flag.into(), bits >> index & 1 == 1);
        }
        state.set_count(&"gem".into(), gems);
        state.view(Scope::default()).holds(condition)
    };
    all_values().map(holds).collect()
}

/// Random text, and its truth table as worked out here.
struct Sample {
    text: String,
    table: Vec<bool>,
    /// How tightly its outermost word binds: 0 for `or`, 1 for `and`, and else 2.
    binding: u8,
}

impl Sample {
    fn random(dice: &mut Dice, depth: usize) -> Self {
        if depth == 0 || dice.one_in(4) {
            return Self::leaf(dice);
        }
        let first = Self::random(dice, depth - 1);
        let binding = dice.pick(&[0, 1, 1, 2]);
        if binding == 2 {
            return Self {
                text: format!("{} {}", dice.pick(&["not", "NOT"]), first.operand(binding)),
                table: first.table.iter().map(|holds| !holds).collect(),
                binding,
            };
        }
        let second = Self::random(dice, depth - 1);
        let word = ["or", "and"][usize::from(binding)];
        let pairs = first.table.iter().zip(&second.table);
        Self {
            text: format!(
                "{} {word}  {}",
                first.operand(binding),
                second.operand(binding)
            ),
            table: pairs
                .map(|(a, b)| if binding == 0 { a | b } else { a & b })
                .collect(),
            binding,
        }
    }

    fn leaf(dice: &mut Dice) -> Self {
        let flag = dice.below(FLAGS.len());
        let count = dice.below(MOST_GEMS as usize) as u32;
        let sign = dice.pick(&[">=", ">", "<", "<=", "==", "key", "flag", "flag", "flag"]);
        let holds = |(bits, gems): (usize, u32)| match sign {
            ">=" => gems >= count,
            ">" => gems > count,
            "<" => gems < count,
            "<=" => gems <= count,
            "==" => gems == count,
            "key" => gems > 0,
            _ => bits >> flag & 1 == 1,
        };
        let space = dice.pick(&["", " "]);
        let text = match sign {
            "key" => "Gem".to_owned(),
            "flag" => FLAGS[flag].to_uppercase(),
            _ => format!("gem{space}{sign}{space}{count}"),
        };
        Self {
            text,
            table: all_values().map(holds).collect(),
            binding: 2,
        }
    }

    fn operand(&self, binding: u8) -> String {
        if self.binding < binding {
            return format!("({})", self.text);
        }
        self.text.clone()
    }
}

#[test]
fn a_condition_means_what_it_says_and_reads_back_from_a_message() {
    let mut dice = Dice::new();
    for _ in 0..seeded(500).cases {
        let sample = Sample::random(&mut dice, 4);
        let condition = parse(&sample.text);
        assert_eq!(truth_table(&condition), sample.table, "{}", sample.text);
        let printed = condition_text(&condition);
        assert_eq!(truth_table(&parse(&printed)), sample.table, "{printed}");
    }
}

#[test]
fn two_conditions_can_both_hold_just_if_some_values_make_them() {
    let mut dice = Dice::new();
    let mut answers = [0, 0];
    for _ in 0..seeded(1000).cases {
        let [a, b] = [(); 2].map(|()| Sample::random(&mut dice, 3));
        let expected = a.table.iter().zip(&b.table).any(|(a, b)| a & b);
        let found = can_both_hold(&Some(parse(&a.text)), &Some(parse(&b.text)));
        assert_eq!(found, expected, "`{}` with `{}`", a.text, b.text);
        answers[usize::from(found)] += 1;
    }
    assert!(
        answers[0] * 10 > answers[1] && answers[1] * 10 > answers[0],
        "{answers:?}"
    );
}

#[test]
fn a_contradiction_is_found_behind_many_unrelated_choices() {
    let flag = |name: String| Condition::Flag(name.into());
    let choice = |index| {
        let [a, b] = ["a", "b"].map(|letter| flag(format!("{letter}{index}")));
        Condition::Any(vec![
            a.clone(),
            b.clone(),
            Condition::All(vec![a, b.clone(), b]),
        ])
    };
    let mut parts: Vec<Condition> = (0..40).map(choice).collect();
    parts.push(flag("last".to_owned()));
    let many = Some(Arc::new(Condition::All(parts)));
    assert!(can_both_hold(&many, &None));
    assert!(!can_both_hold(
        &many,
        &Some(Arc::new(flag("last".to_owned()).negated()))
    ));
}

#[test]
fn a_fault_is_reported_at_its_column() {
    for (text, code, byte) in [
        ("", Code::BadSpec, 0),
        ("fire and", Code::BadSpec, 8),
        ("fire ice", Code::BadSpec, 5),
        ("été && fire", Code::BadSpec, 6),
        ("!fire", Code::BadSpec, 0),
        ("(fire or ice", Code::BadSpec, 12),
        ("fire)", Code::BadSpec, 4),
        ("gem = 2", Code::BadSpec, 4),
        ("gem >= -1", Code::BadSpec, 7),
        ("gem >= 1000001", Code::BadSpec, 7),
        ("gem >= fire", Code::BadSpec, 7),
        ("ice or fire > 1", Code::BadSpec, 7),
        ("ice or not fier", Code::UnknownName, 11),
        (&"(".repeat(17), Code::Limit, 16),
    ] {
        let (condition, diagnostics) = try_parse(text);
        let found: Vec<_> = diagnostics
            .iter()
            .map(|found| (found.code, found.span.start))
            .collect();
        assert_eq!((condition, found), (None, vec![(code, byte + 1)]), "{text}");
    }
}

#[test]
fn any_text_parses_or_gets_an_error() {
    let words = [
        "fire", "gem", "not", "and", "or", "(", ")", ">", "=", "2", " ", " ", "é", "\u{301}", "\"",
        "\n",
    ];
    let mut dice = Dice::new();
    for _ in 0..seeded(2000).cases {
        let text: String = (0..dice.below(8)).map(|_| dice.pick(&words)).collect();
        let (condition, diagnostics) = try_parse(&text);
        assert_eq!(condition.is_none(), diagnostics.has_errors(), "{text:?}");
        let quoted = format!("'{text}'");
        for found in diagnostics.iter() {
            let bytes = found.span.start as usize..found.span.end as usize;
            assert!(quoted.get(bytes).is_some(), "{text:?}");
        }
    }
}
