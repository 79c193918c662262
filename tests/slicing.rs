//! `forge atlas`.

use std::path::Path;

use image::{Rgba, RgbaImage, imageops};
use proptest::prelude::*;

use crate::redraw::tile;
use crate::support::{Sandbox, cell, corpus, files, list, number, run, seeded};

fn restored(folder: &Sandbox, stem: &str) -> RgbaImage {
    let (map, atlas) = (folder.json(&format!("o/{stem}.map.json")), folder.picture("o/atlas.png"));
    let (size, (w, h)) = (number(&map["tile"]), cell(&map["size"]));
    let mut picture = RgbaImage::new((w * size) as u32, (h * size) as u32);
    for (y, row) in list(&map["ground"]).iter().enumerate() {
        for (x, index) in list(row).iter().enumerate().filter(|(_, index)| number(index) >= 0) {
            let (mut tile, flips) = (tile(&map, &atlas, number(index)), map["flips"][y][x].as_u64().unwrap_or(0));
            if flips & 1 != 0 {
                imageops::flip_horizontal_in_place(&mut tile);
            }
            if flips & 2 != 0 {
                imageops::flip_vertical_in_place(&mut tile);
            }
            imageops::replace(&mut picture, &tile, x as i64 * i64::from(size), y as i64 * i64::from(size));
        }
    }
    picture
}

/// Clear pixels are all equal.
fn plain(mut picture: RgbaImage) -> RgbaImage {
    picture.pixels_mut().filter(|pixel| pixel[3] == 0).for_each(|pixel| *pixel = Rgba([0; 4]));
    picture
}

fn count(folder: &Sandbox, stem: &str) -> i32 {
    number(&folder.json(&format!("o/{stem}.map.json"))["atlas"]["count"])
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn slicing_loses_nothing_and_keeps_no_tile_twice(pixels in prop::collection::vec(0..4usize, 16 * 12), flips in any::<bool>()) {
        let colors = [[0, 0, 0, 0], [9, 9, 9, 0], [200, 0, 0, 255], [0, 0, 200, 90]];
        let picture = RgbaImage::from_fn(16, 12, |x, y| Rgba(colors[pixels[(y * 16 + x) as usize]]));
        let folder = Sandbox::new(&[]);
        picture.save(folder.path("a.png")).unwrap();
        folder.ok(&format!("atlas a.png -o o --tile 2{}", if flips { " --flips" } else { "" }));
        let picture = plain(picture);
        prop_assert!(restored(&folder, "a") == picture);

        let key = |(x, y): (u32, u32)| {
            let turn = |flip: u32| [0, 1, 2, 3].map(|at| picture.get_pixel(x * 2 + (at ^ flip) % 2, y * 2 + (at ^ flip) / 2).0);
            (0..if flips { 4 } else { 1 }).map(turn).min().filter(|tile| *tile != [[0; 4]; 4])
        };
        let distinct: std::collections::BTreeSet<_> = (0..6).flat_map(|y| (0..8).map(move |x| (x, y))).filter_map(key).collect();
        prop_assert_eq!(count(&folder, "a") as usize, distinct.len());
    }
}

fn stripes(folder: &Sandbox, name: &str, reds: &[u8]) {
    folder.write(name, "");
    RgbaImage::from_fn(reds.len() as u32 * 16, 16, |x, _| Rgba([reds[x as usize / 16], 0, 0, 255]))
        .save(folder.path(name))
        .unwrap();
}

#[test]
fn keep_leaves_old_tiles_at_their_indices() {
    let folder = Sandbox::new(&[]);
    stripes(&folder, "a.png", &[1, 2, 3]);
    folder.ok("atlas a.png -o o");
    stripes(&folder, "a.png", &[4, 3, 1]);
    folder.ok("atlas a.png -o o --keep o/atlas.png");
    assert_eq!((folder.json("o/a.map.json")["ground"].to_string(), count(&folder, "a")), ("[[3,2,0]]".to_owned(), 4));
    assert!(restored(&folder, "a") == folder.picture("a.png"));
}

#[test]
fn a_refusal_writes_nothing() {
    let folder = Sandbox::new(&[("empty.png", "")]);
    ["a.png", "b/A.png", "b/atlas.png"].iter().for_each(|name| stripes(&folder, name, &[1]));
    folder.write("cut.png", &std::fs::read(folder.path("a.png")).unwrap()[..60]);
    let before = files(folder.root(), "");
    for (args, status, why) in [
        ("b/atlas.png -o b/../b", 2, "overwritten"),
        ("a.png b/A.png -o o", 1, "duplicate-name"),
        ("a.png -o o --tile 5", 1, "not whole tiles"),
        ("a.png empty.png -o o", 1, "empty"),
        ("cut.png -o o", 1, "bad-picture"),
    ] {
        let run = folder.run(&format!("atlas {args}"));
        assert!(run.status == status && run.stderr.contains(why), "{args}: {}", run.stderr);
    }
    assert!(files(folder.root(), "") == before);
}

fn read_as_one_pixel_tiles(path: &Path) -> RgbaImage {
    let folder = Sandbox::new(&[]);
    let sliced = run(folder.command("atlas -o o --tile 1").arg(path));
    assert_eq!(sliced.status, 0, "{}", sliced.stderr);
    restored(&folder, path.file_stem().unwrap().to_str().unwrap())
}

#[test]
fn every_picture_of_the_corpus_reads_right() {
    let Some(top) = corpus("") else { return };
    let mut compared = 0;
    for path in files(&top, "").into_keys().map(|path| top.join(path)) {
        let reference = match path.extension().and_then(|ending| ending.to_str()) {
            Some("png") => Some(path.clone()),
            Some("aseprite") => [".png", "_01.png"]
                .map(|ending| path.to_str().unwrap().replace(".aseprite", ending).into())
                .into_iter()
                .find(|render: &std::path::PathBuf| render.exists()),
            _ => continue,
        };
        let read = read_as_one_pixel_tiles(&path);
        assert!(
            reference.as_ref().is_none_or(|reference| read == plain(image::open(reference).unwrap().into_rgba8())),
            "{path:?}"
        );
        compared += usize::from(reference.is_some());
    }
    assert!(compared > 60);
}

#[test]
fn every_frame_of_the_corpus_equals_its_render() {
    let Some(top) = corpus("aseprite/asefile") else { return };
    for (name, frames) in [("layers_and_tags", 4), ("linked_cels", 3), ("transparency", 2)] {
        let picture = atlas::decode(&std::fs::read(top.join(format!("{name}.aseprite"))).unwrap()).unwrap();
        assert_eq!(picture.frames.len(), frames);
        for (number, frame) in (1..).zip(&picture.frames) {
            let render = image::open(top.join(format!("{name}_0{number}.png"))).unwrap().into_rgba8();
            assert!(
                plain(RgbaImage::from_raw(render.width(), render.height(), frame.values().concat()).unwrap())
                    == plain(render),
                "{name} {number}"
            );
        }
    }
}

#[test]
fn every_filter_is_undone() {
    use image::codecs::png::FilterType::*;
    use image::codecs::png::{CompressionType, PngEncoder};
    let noise = RgbaImage::from_fn(24, 15, |x, y| {
        Rgba(((x * 31 + y * 977 + 1).wrapping_mul(2_654_435_761) | 1 << 24).to_le_bytes())
    });
    let noise = image::DynamicImage::from(noise);
    let folder = Sandbox::new(&[]);
    for picture in [noise.to_rgb8().into(), noise.to_luma_alpha8().into(), noise.to_luma8().into(), noise] {
        for filter in [NoFilter, Sub, Up, Avg, Paeth, Adaptive] {
            let mut bytes = Vec::new();
            picture
                .write_with_encoder(PngEncoder::new_with_quality(&mut bytes, CompressionType::Default, filter))
                .unwrap();
            folder.write("a.png", bytes);
            folder.ok("atlas a.png -o o --tile 3");
            assert!(restored(&folder, "a") == picture.to_rgba8(), "{:?}, {filter:?}", picture.color());
        }
    }
}

#[test]
fn an_atlas_that_is_not_forges_or_that_other_maps_need_is_not_replaced() {
    let folder = Sandbox::new(&[("o/atlas.png", "mine")]);
    for (name, red) in [("a.png", 1), ("b.png", 2)] {
        image::RgbaImage::from_pixel(16, 16, image::Rgba([red, 0, 0, 255])).save(folder.path(name)).unwrap();
    }
    assert_eq!((folder.run("atlas a.png -o o").status, folder.read("o/atlas.png")), (2, "mine".to_owned()));
    folder.ok("atlas a.png -o p");
    assert!(folder.run("atlas b.png -o p").stderr.contains("a.map.json would point at the wrong tiles"));
    folder.ok("atlas b.png -o p --keep p/atlas.png");
    folder.ok("atlas b.png a.png -o p");
}
