//! Fights.

pub const WORKLOADS: &[(&str, fn() -> anyhow::Result<crate::Row>)] = &[];
