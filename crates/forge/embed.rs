fn main() {
    // `include_dir` notices changed files by itself, but not new ones.
    println!("cargo::rerun-if-changed=kits/village");
    println!("cargo::rerun-if-changed=crates/forge/starter");
}
