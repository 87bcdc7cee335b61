//! The small worker that gives the first output. It is built with the library's `starter` feature.

use warpglass_web::serving::{explore, serve};
use warpglass_web::{Call, to_message};
use wasm_bindgen::JsValue;

fn main() {
    serve(|call, page| match call {
        Call::Explore(request, question) => to_message(&explore(&request, &question, page)),
        _ => JsValue::NULL,
    });
}
