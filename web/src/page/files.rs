//! Files and the clipboard. The other side is `web/editor/files.ts`.

use crate::model::{Model, Notice};
use crate::saving;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;

#[wasm_bindgen(js_namespace = WarpglassEditor)]
extern "C" {
    pub fn save(name: &str, bytes: &[u8]);
    #[wasm_bindgen(js_name = pickFile)]
    fn pick_file(on_file: JsValue);
    #[wasm_bindgen(js_name = pickPicture)]
    fn pick_picture_file(width: u32, height: u32, on_picture: JsValue);
    #[wasm_bindgen(js_name = acceptDrops)]
    fn accept_dropped_files(on_file: JsValue);
}

/// Gets a file's name, and its text or why there is none. A `.json` file is a launch.
fn opener(model: Model) -> JsValue {
    let open = move |name: String, text: Option<String>, problem: Option<String>| {
        let Some(text) = text else {
            return model.notice.set(Some(Notice::Problem(format!("the file {name} {}", problem.unwrap_or_default()))));
        };
        if name.to_lowercase().ends_with(".json") {
            model.launch.set(Some(text));
            saving::note_edit(model);
            model.shows_run.set(true);
        } else {
            let mut state = untrack(|| model.state());
            (state.source, state.launch, state.stage, state.view.function) = (text, None, None, None);
            saving::replace(model, state, "The file");
        }
    };
    Closure::<dyn Fn(String, Option<String>, Option<String>)>::new(open).into_js_value()
}

pub fn pick(model: Model) {
    pick_file(opener(model));
}

/// Gives a width and pixels as a launch has them, cropped to the proportions of `size`.
pub fn pick_picture(model: Model, size: (u32, u32), then: impl Fn(u32, String) + 'static) {
    let take = move |width: u32, pixels: Option<String>| match pixels {
        Some(pixels) => then(width, pixels),
        None => model.notice.set(Some(Notice::Problem("this browser cannot read that file as a picture".into()))),
    };
    pick_picture_file(size.0, size.1, Closure::<dyn Fn(u32, Option<String>)>::new(take).into_js_value());
}

pub fn accept_drops(model: Model) {
    accept_dropped_files(opener(model));
}

pub async fn write_clipboard(text: &str) -> bool {
    let clipboard = window().navigator().clipboard();
    !clipboard.is_undefined() && wasm_bindgen_futures::JsFuture::from(clipboard.write_text(text)).await.is_ok()
}

pub fn copy(model: Model, text: String) {
    leptos::task::spawn_local(async move {
        if !write_clipboard(&text).await {
            model.notice.set(Some(Notice::Problem(
                "this browser does not let the page copy; download the text instead".into(),
            )));
        }
    });
}
