//! x
/// x
pub fn read_all(_: &townsfolk::Pack) -> Result<Vec<()>, townsfolk::Mistakes> {
    Ok(vec![])
}
