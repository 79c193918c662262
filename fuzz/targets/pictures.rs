//! A PNG, through the slicer's own reader of rows. What both it and the library read, they must read alike.
#![no_main]

use atlas::Slicer;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    // A large picture that is within the limit would only be slow.
    let is_large =
        |at: usize| bytes.get(at..at + 3).is_some_and(|side| side[..2] == [0, 0] && (1..=64).contains(&side[2]));
    if !bytes.starts_with(b"\x89PNG") || is_large(16) || is_large(20) {
        return;
    }
    let mut slicer = Slicer::new(1, false);
    if let (Ok(cells), Ok(whole)) = (slicer.add(std::io::Cursor::new(bytes), &|_| {}), atlas::decode(bytes)) {
        let tiles = atlas::decode(&slicer.png().unwrap()).unwrap().frames.remove(0);
        for ((tile, _), pixel) in cells.values().iter().zip(whole.frames[0].values()) {
            assert_eq!(usize::try_from(*tile).ok().map(|tile| tiles.values()[tile]), (pixel[3] > 0).then_some(*pixel));
        }
    }
});
