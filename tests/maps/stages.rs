//! A town whose areas have a `when` is, for any values of the story, the town with just the areas
//! that are then present.

use std::fmt::Write;

use atlas::Hour;
use composer::Renderer;
use runtime::{Cell, Height, Scope, StoryState, StoryView};
use source::{Code, Diagnostics, Span, Spanned};
use town::Town;
use world::{Map, Story};

use crate::oracle::dice::Dice;
use crate::support::layout::{VILLAGE, sound_town, story, try_town};
use crate::support::picture::Picture;
use crate::support::random::seeded;

const FLAGS: [&str; 3] = ["a", "b", "c"];
const WHENS: [&str; 12] = [
    "",
    "",
    "a",
    "b",
    "c",
    "not a",
    "a and b",
    "b or not c",
    "gem",
    "gem == 1",
    "gem >= 2",
    "gem < 2 and c",
];
const PAINTS: [&str; 12] = [
    "terrain = 'water'",
    "terrain = 'water'",
    "terrain = 'path'",
    "terrain = 'meadow'",
    "terrain = 'stairs'",
    "terrain = 'stairs'",
    "terrain = 'ledge'",
    "terrain = 'bridge'",
    "height = 1",
    "height = 0",
    "height = 2, terrain = 'sand'",
    "height = 1, terrain = 'water'",
];

/// A random town: its other keys, and each area with its `when`.
struct Sketch {
    header: String,
    areas: Vec<(String, &'static str)>,
}

impl Sketch {
    fn random(dice: &mut Dice) -> Self {
        let mut areas = Vec::new();
        for _ in 0..2 + dice.below(7) {
            let [x, y] = [dice.below(10), dice.below(10)];
            let [w, h] = [x, y].map(|start| 1 + dice.below((14 - start).min(9)));
            let shape = dice.pick(&["rect", "rect", "rect", "ellipse", "ring"]);
            let paint = if dice.one_in(25) {
                "terrain = 'bridge', height = 1"
            } else {
                dice.pick(&PAINTS)
            };
            areas.push((
                format!("{shape} = [{x}, {y}, {w}, {h}], {paint}"),
                dice.pick(&WHENS),
            ));
        }
        let header = format!(
            "size = [14, 14]\ncliff_rows = {}\n",
            dice.pick(&[1, 1, 2, 4])
        );
        Self { header, areas }
    }

    fn with_story(&self) -> String {
        let mut text = format!("{}areas = [\n", self.header);
        for (keys, when) in &self.areas {
            match *when {
                "" => writeln!(text, "{{ {keys} }},").unwrap(),
                _ => writeln!(text, "{{ {keys}, when = '{when}' }},").unwrap(),
            }
        }
        text + "]"
    }

    /// The town with no story that has the areas which are present.
    fn twin(&self, story: &Story, view: &StoryView) -> String {
        let mut text = format!("{}areas = [\n", self.header);
        for (keys, when) in &self.areas {
            let written = Spanned::new((*when).to_owned(), Span::default());
            if when.is_empty()
                || view.holds(
                    &story
                        .condition(&written, &mut Diagnostics::default())
                        .unwrap(),
                )
            {
                writeln!(text, "{{ {keys} }},").unwrap();
            }
        }
        text + "]"
    }
}

fn all_states() -> Vec<StoryState> {
    let mut states = Vec::new();
    for bits in 0..1 << FLAGS.len() {
        for gems in 0..3 {
            let mut state = StoryState::default();
            for (index, flag) in FLAGS.into_iter().enumerate() {
                state.set_flag(&flag.into(), bits >> index & 1 == 1);
            }
            state.set_count(&"gem".into(), gems);
            states.push(state);
        }
    }
    states
}

/// Each cell's letter and height. It asserts that at most one change holds on a cell.
fn ground_of(map: &Map, view: &StoryView) -> Vec<(u8, Height)> {
    let ground_at = |cell: Cell| {
        let changes = map.story.ground.iter();
        let mut holding =
            changes.filter(|change| change.cells.contains(&cell) && view.allows(&change.when));
        let ground = match holding.next() {
            Some(change) => (change.letter, change.height),
            None => (map.terrain[cell], map.collision.height(cell)),
        };
        assert!(holding.next().is_none(), "two changes hold on {cell}");
        ground
    };
    map.bounds().cells().map(ground_at).collect()
}

fn has(diagnostics: &Diagnostics, code: Code) -> bool {
    diagnostics.iter().any(|found| found.code == code)
}

#[test]
fn the_ground_and_its_checks_are_those_of_the_areas_that_are_present() {
    let story = story(FLAGS, &["gem"]);
    let mut dice = Dice::new();
    let mut counts = [0; 3];
    for _ in 0..seeded(200).cases {
        let sketch = Sketch::random(&mut dice);
        let text = sketch.with_story();
        let (town, said) = try_town(&text, &story);
        let town = town.unwrap();
        let mut twins_said = Diagnostics::default();
        let mut has_deck = false;
        for state in all_states() {
            let view = state.view(Scope::default());
            let (twin, twin_said) = try_town(&sketch.twin(&story, &view), &story);
            let expected = ground_of(&twin.unwrap().map, &view);
            has_deck |= expected.iter().any(|(_, height)| *height == Height::DECK);
            twins_said.append(twin_said);
            if !said.has_errors() {
                assert!(ground_of(&town.map, &view) == expected, "{text}\n{state:?}");
            }
        }
        let has_deck = has_deck
            || town
                .map
                .bounds()
                .cells()
                .any(|cell| town.map.collision.height(cell) == Height::DECK);
        if has(&twins_said, Code::BadHeight) {
            assert!(has(&said, Code::BadHeight), "{text}");
            counts[0] += 1;
        } else if !has_deck {
            assert!(!said.has_errors(), "{text}\n{said:?}");
            assert_eq!(
                has(&said, Code::DeadEnd),
                has(&twins_said, Code::DeadEnd),
                "{text}"
            );
            counts[1 + usize::from(has(&said, Code::DeadEnd))] += 1;
        }
    }
    assert!(counts.iter().all(|count| *count > 0), "{counts:?}");
}

fn picture(town: &Town, renderer: &Renderer, view: &StoryView) -> Picture {
    let mut scene = town::render(&town.render_input, renderer).unwrap();
    scene.keep_stage(|when| view.allows(when));
    Picture::from_png(&scene.preview(Hour::Day, 1).unwrap())
}

#[test]
fn the_picture_is_that_of_the_areas_that_are_present() {
    let story = story(FLAGS, &["gem"]);
    let states = all_states();
    let renderer = Renderer::still(&VILLAGE);
    let mut dice = Dice::new();
    for _ in 0..seeded(60).cases {
        let sketch = Sketch::random(&mut dice);
        let text = sketch.with_story();
        let (town, said) = try_town(&text, &story);
        let town = town.unwrap();
        // A deck is an object, and keeps one picture.
        if said.has_errors() || !town.map.objects.is_empty() {
            continue;
        }
        for _ in 0..3 {
            let view = states[dice.below(states.len())].view(Scope::default());
            let found = picture(&town, &renderer, &view);
            let twin = sound_town(&sketch.twin(&story, &view), &story);
            let differences = found.differences(&picture(&twin, &renderer, &view));
            assert_eq!(differences.first(), None, "{text}\n{:?}", view.state);
        }
    }
}

fn many_areas(count: usize, rect_of: impl Fn(usize) -> [usize; 4]) -> Town {
    let mut text = "size = [70, 70]\nareas = [\n".to_owned();
    for index in 0..count {
        let terrain = ["water", "sand", "path"][index % 3];
        let rect = rect_of(index);
        writeln!(
            text,
            "{{ terrain = '{terrain}', rect = {rect:?}, when = 'f{index}' }},"
        )
        .unwrap();
    }
    let flags = (0..count).map(|index| format!("f{index}"));
    sound_town(&(text + "]"), &story(flags, &[]))
}

#[test]
fn areas_that_lie_apart_share_one_stage_and_keep_their_own_conditions() {
    let town = many_areas(100, |index| [index % 10 * 7, index / 10 * 7, 3, 3]);
    assert_eq!(town.render_input.stage_count(), 1);
    assert_eq!(town.map.story.ground.len(), 100);
    for change in &town.map.story.ground {
        assert_eq!(change.when.as_ref().unwrap().leaves().len(), 1);
    }
}

#[test]
fn areas_on_one_plot_take_a_stage_each() {
    let town = many_areas(20, |_| [5, 5, 6, 6]);
    assert_eq!(town.render_input.stage_count(), 20);
    assert_eq!(town.map.story.ground.len(), 3);
}

#[test]
fn areas_within_each_other_combine_only_where_their_rims_are_near() {
    let town = many_areas(20, |index| [index, index, 50 - 2 * index, 50 - 2 * index]);
    assert_eq!(town.render_input.stage_count(), 820);
}

#[test]
fn a_neighbour_does_not_enter_the_condition_of_a_change() {
    let town = many_areas(30, |index| [index * 2, 5, 2, 2]);
    assert!(town.render_input.stage_count() <= 16);
    assert_eq!(town.map.story.ground.len(), 30);
}
