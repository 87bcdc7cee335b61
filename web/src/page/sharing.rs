//! A link that has been made: as text, as a QR code, and as a frame for another page.

use crate::client::{Client, Lost};
use crate::site::PANES;
use leptos::prelude::*;
use warpglass_web::{Call, QrCode};

/// In modules, as the standard asks.
const QUIET_ZONE: i32 = 4;

#[component]
fn Code(url: String) -> impl IntoView {
    let (code, length) = (RwSignal::new(None), url.len());
    leptos::task::spawn_local(async move {
        let client = Client::default();
        code.try_set(Some(client.call::<Option<QrCode>>(Call::QrCode(url)).await));
        client.stop(Lost::Stopped);
    });
    move || {
        code.get().map(|answer| match answer {
            Ok(Some(QrCode { size, path })) => {
                let frame = format!("{0} {0} {1} {1}", -QUIET_ZONE, size + 2 * QUIET_ZONE);
                view! { <svg class="qr" role="img" aria-label="The link as a QR code" viewBox=frame><path d=path /></svg> }.into_any()
            }
            Ok(None) => view! { <p>{format!("This link has {length} characters, and a QR code holds 2,953. Shorten the source or the launch.")}</p> }.into_any(),
            Err(lost) => view! { <p>{crate::header::sentence(&lost.to_string())}</p> }.into_any(),
        })
    }
}

#[component]
fn Frame(url: String) -> impl IntoView {
    let shown = RwSignal::new([true, false, true]);
    let html = move || {
        let names: Vec<_> = PANES.into_iter().zip(shown.get()).filter(|it| it.1).map(|it| it.0.1).collect();
        let url =
            url.replacen('#', &format!("?embed={}#", names.join(",")), 1).replace('&', "&amp;").replace('"', "&quot;");
        format!(r#"<iframe src="{url}" title="Warpglass" width="100%" height="480"></iframe>"#)
    };
    let choice = move |index: usize| view! { <label><input type="checkbox" prop:checked=move || shown.get()[index] on:change=move |_| shown.update(|all| all[index] ^= true) />{PANES[index].2}</label> };
    view! {
        {(0..PANES.len()).map(choice).collect_view()}
        <input readonly aria-label="HTML for the embed" prop:value=html on:focus:target=|event| event.target().select() />
    }
}

#[component]
pub fn SharedLink(url: String, is_copied: bool) -> impl IntoView {
    let (url, extra) = (StoredValue::new(url), RwSignal::new(""));
    let toggle = move |name: &'static str| {
        view! { <button aria-pressed=move || (extra.get() == name).to_string() on:click=move |_| extra.update(|it| *it = if *it == name { "" } else { name })>{name}</button> }
    };
    view! {
        <span>{if is_copied { "Link copied." } else { "Copy this link." }}" It holds everything; nothing was uploaded."</span>
        <input readonly aria-label="Link" prop:value=url.get_value() on:focus:target=|event| event.target().select() />
        {toggle("QR code")}
        {toggle("Embed")}
        {move || match extra.get() {
            "" => None,
            "Embed" => Some(view! { <div class="extra"><Frame url=url.get_value() /></div> }.into_any()),
            _ => Some(view! { <div class="extra"><Code url=url.get_value() /></div> }.into_any()),
        }}
    }
}
