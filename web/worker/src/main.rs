//! The worker's program. It is a package of its own, so that it is linked for speed while the page is linked for size.

/// It is quicker than the standard one, and is compiled at this package's level.
#[cfg(target_family = "wasm")]
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

fn main() {
    warpglass_web::worker::start();
}
