//! Input that asks for too much, or goes round in a circle. `bench/run.py` times the refusals.

use std::collections::BTreeMap;
use std::fs;

use png::BitDepth;
use serde::Deserialize;

use crate::support::files::checkout;
use crate::support::sandbox::Sandbox;

const ONE_CELL: &str = "size = [1, 1]\narrival = [0, 0]";

/// Asserts that a command gives errors of just one code, without taking 2 GiB where the system can
/// see to that.
#[track_caller]
fn assert_refuses(project: &Sandbox, args: &str, code: &str, says: &str) {
    let args = format!("{args} --message-format json");
    #[cfg(target_os = "linux")]
    let run = project.run_after("ulimit -v 2097152; export RAYON_NUM_THREADS=2", &args);
    #[cfg(not(target_os = "linux"))]
    let run = project.run(&args);
    let is_refused = run.status == 1
        && run.codes("error") == [code.to_owned()].into()
        && run.stdout.contains(says);
    assert!(
        is_refused,
        "wanted {code}, {says}; got {}: {:.500}{:.500}",
        run.status, run.stdout, run.stderr
    );
}

/// A project of `tests/limits.toml`.
#[derive(Deserialize)]
struct Case {
    says: String,
    /// The parts of each file: a text, and how often it is repeated.
    files: BTreeMap<String, Vec<(String, usize)>>,
}

#[test]
fn each_limit_is_refused() {
    let cases = fs::read_to_string(checkout("tests/limits.toml")).unwrap();
    let cases: BTreeMap<String, Case> = toml::from_str(&cases).unwrap();
    assert!(cases.len() > 10);
    for case in cases.values() {
        let project = Sandbox::town(ONE_CELL);
        for (path, parts) in &case.files {
            let text: String = parts
                .iter()
                .map(|(text, times)| text.repeat(*times))
                .collect();
            project.write(path, text);
        }
        assert_refuses(&project, "ship", "limit", &case.says);
        assert!(project.out().is_empty());
    }
}

/// A project whose town has one list, with the entries that `keys_of` gives for the numbers below
/// `count`. They may ask about the key `n`.
fn numbered(
    size: [usize; 2],
    list: &str,
    count: usize,
    keys_of: impl Fn(usize) -> String,
) -> Sandbox {
    let entries: Vec<String> = (0..count)
        .map(|index| format!("{{ {} }}", keys_of(index)))
        .collect();
    let town = format!(
        "size = {size:?}\narrival = [0, 0]\n{list} = [{}]",
        entries.join(",")
    );
    Sandbox::new(&[
        ("forge.toml", "external = ['x']\nkeys.n = {}"),
        ("towns/a.toml", &town),
    ])
}

#[test]
fn too_many_entries_that_come_and_go_are_refused() {
    for (list, count, keys, says) in [
        ("warps", 257, "at = [1, 0], to = 'x'", "256 entries"),
        ("props", 257, "at = [1, 0], kind = 'pot'", "256 entries"),
        (
            "areas",
            65,
            "rect = [1, 0, 1, 1], terrain = 'sand'",
            "64 different",
        ),
    ] {
        let project = numbered([2, 1], list, count, |n| {
            format!("{keys}, when = 'n == {n}'")
        });
        assert_refuses(&project, "check", "limit", says);
    }

    let plot = |n| format!("rect = [0, 0, 1024, 1024], terrain = 'sand', when = 'n == {n}'");
    assert_refuses(
        &numbered([1024, 1024], "areas", 17, plot),
        "check",
        "limit",
        "other looks",
    );

    // Each crossing of two of these stripes has its own pair of conditions.
    let stripe = |n: usize| {
        let rect = [[n, 0, 1, 1100], [0, n, 1100, 1]][n % 2];
        format!("rect = {rect:?}, terrain = 'sand', when = 'n == {n}'")
    };
    assert_refuses(
        &numbered([1100, 1100], "areas", 1100, stripe),
        "check",
        "limit",
        "combine in",
    );
}

/// A PNG with the data of one pixel, whatever its header claims. It is indexed if it has a palette.
fn lying_png(width: u32, height: u32, depth: BitDepth, palette: Option<&[u8]>) -> Vec<u8> {
    const TWO_ZEROS_DEFLATED: &[u8] = b"\x78\x9c\x63\x60\x00\x00\x00\x02\x00\x01";
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, width, height);
    encoder.set_depth(depth);
    if let Some(palette) = palette {
        encoder.set_color(png::ColorType::Indexed);
        encoder.set_palette(palette);
    } else {
        encoder.set_color(png::ColorType::Rgba);
    }
    let mut writer = encoder.write_header().unwrap();
    writer
        .write_chunk(png::chunk::IDAT, TWO_ZEROS_DEFLATED)
        .unwrap();
    drop(writer);
    file
}

/// Asserts that each command that reads pictures refuses `kits/k/p.png`.
#[track_caller]
fn assert_picture_is_refused(project: &Sandbox, code: &str, says: &str) {
    for args in [
        "check",
        "lint kits/k/p.png --palette p.hex",
        "atlas kits/k/p.png -o sliced",
    ] {
        assert_refuses(project, args, code, says);
    }
}

#[test]
fn a_picture_that_claims_too_much_is_refused() {
    let project = Sandbox::new(&[
        ("forge.toml", "kit = 'k'"),
        (
            "kits/k/kit.toml",
            "extends = 'village'\nprops.p.image = 'p.png'",
        ),
        ("p.hex", "000000"),
    ]);
    let path = "kits/k/p.png";
    for (width, height) in [(1 << 30, 1 << 30), (16_385, 16)] {
        project.write(path, lying_png(width, height, BitDepth::Eight, None));
        assert_picture_is_refused(&project, "limit", "16384 a side");
    }
    for (depth, says) in [
        (BitDepth::Eight, "cannot be read"),
        (BitDepth::Sixteen, "too short"),
    ] {
        project.write(path, lying_png(16_384, 16_384, depth, None));
        assert_picture_is_refused(&project, "bad-picture", says);
    }
    project.write(
        path,
        lying_png(1, 1, BitDepth::Eight, Some(&[1, 2, 3, 4, 5])),
    );
    assert_refuses(&project, "check", "bad-picture", "palette");

    // On Unix such a file takes no room on the disk.
    if cfg!(unix) {
        let file = fs::File::create(project.path(path)).unwrap();
        file.set_len((1 << 30) + 1).unwrap();
        assert_picture_is_refused(&project, "limit", "1024 MiB");
    }
}

#[test]
fn what_goes_round_in_a_circle_is_an_error() {
    let project = Sandbox::town(ONE_CELL);
    for index in 0..66 {
        project.write(
            &format!("interiors/r{index}.toml"),
            format!("size = [4, 4]\nlayout = 'r{}'", (index + 1) % 66),
        );
    }
    assert_refuses(&project, "check", "limit", "chain of layouts");
    for index in 0..66 {
        project.write(
            &format!("interiors/r{index}.toml"),
            format!("layout = 'r{}'", (index + 1) % 2),
        );
    }
    assert_refuses(&project, "check", "bad-spec", "circle");

    let project = Sandbox::new(&[
        ("forge.toml", "kit = 'a'"),
        ("kits/a/kit.toml", "extends = 'b'"),
        ("kits/b/kit.toml", "extends = 'A'"),
    ]);
    assert_refuses(&project, "check", "bad-spec", "extending itself");
    project.write(
        "kits/b/kit.toml",
        "props.a.from = 'props.b'\nprops.b.from = 'props.a'",
    );
    assert_refuses(&project, "check", "bad-spec", "circle");

    #[cfg(unix)]
    for (link, target) in [("towns/more", ".."), ("towns/b.toml", "b.toml")] {
        let project = Sandbox::town(ONE_CELL);
        project.link(link, target);
        let run = project.run("ship");
        assert_eq!(run.status, 2, "{}", run.stderr);
        assert!(run.stderr.contains(link), "{}", run.stderr);
        assert!(project.out().is_empty(), "{}", run.stderr);
    }
}

#[test]
fn a_border_is_made_of_single_cells() {
    let project = Sandbox::town("size = [5, 5]\narrival = [2, 2]\nborder = 'wide'");
    let kit = "extends = 'village'\n\
               props.wide = { from = 'props.tree', footprint = [2, 1], grove = ['tree'], \
               ground = 'woodland' }";
    project.write("kits/village/kit.toml", kit);
    assert_refuses(&project, "town", "bad-spec", "border");
}

#[test]
fn a_kit_with_too_many_terrains_is_refused() {
    let mut kit = "extends = 'village'\n[terrain]\n".to_owned();
    for index in 0..255 {
        kit += &format!("t{index} = {{ like = 'grass', from = 'terrain.grass' }}\n");
    }
    let project = Sandbox::town(ONE_CELL);
    project.write("kits/village/kit.toml", kit);
    assert_refuses(&project, "check", "limit", "255 terrains");
}
