//! A town, and after a line `+++` an interior.
#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let split = bytes.windows(4).position(|line| line == b"+++\n");
    let (town, room) = split.map_or((bytes, bytes), |at| (&bytes[..at], &bytes[at + 4..]));
    townforge_fuzz::world(town, room, "a");
});

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    townforge_fuzz::mutate(data, size, most, seed)
});
