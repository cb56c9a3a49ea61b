//! How characters decide, as a host sees it.

mod attention;
mod direction;
mod host;
mod interruption;
mod long_plans;
mod plans;
mod random;
mod tickets;
mod why;
mod wrong_calls;
