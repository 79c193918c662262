fn main() -> Result<(), Box<dyn std::error::Error>> {
    townforge::build_script("game")?;
    Ok(())
}
