const MANIFEST: &str = include_str!(concat!(env!("OUT_DIR"), "/forge/manifest.json"));

fn main() {
    print!("{MANIFEST}");
}
