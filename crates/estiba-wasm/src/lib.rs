//! The engine for a web page. Structured values cross as JSON, whose types are in `web/src/engine`.

mod frame;
#[cfg(feature = "full")]
mod full;
mod json;
mod keys;
mod set;
mod speech;
mod table;
mod trail;
