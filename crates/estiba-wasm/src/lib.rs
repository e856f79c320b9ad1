//! The engine for a web page. Structured values cross as JSON, whose types are in `web/src/engine`.

mod contents;
mod frame;
#[cfg(feature = "full")]
mod full;
mod json;
mod keys;
mod set;
mod speech;
mod table;
mod trail;
#[cfg(feature = "full")]
mod world_frame;

/// Smaller than the standard allocator, which the light player has no room for.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();
