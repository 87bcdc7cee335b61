//! Choosing the passes: a level, or a list to switch, reorder and add to.

use crate::model::Model;
use crate::panes::Menu;
use leptos::prelude::*;

/// Each pass, and whether it is on.
type Switches = Vec<(String, bool)>;

fn read(passes: &str) -> Switches {
    let names = passes.split(',').map(str::trim).filter(|name| !name.is_empty());
    names.map(|name| (name.trim_matches(['(', ')']).to_owned(), !name.starts_with('('))).collect()
}

fn write(passes: &[(String, bool)]) -> String {
    passes
        .iter()
        .map(|(name, is_on)| if *is_on { name.clone() } else { format!("({name})") })
        .collect::<Vec<_>>()
        .join(",")
}

#[component]
pub fn PipelineChoice(model: Model) -> impl IntoView {
    let level = Memo::new(move |_| match model.passes.get().as_deref() {
        None => "O2",
        Some("O0") => "O0",
        Some(_) => "custom",
    });
    let set_passes = move |passes: Option<String>| {
        model.passes.set(passes);
        model.stage.set(None);
    };
    let choose = move |event| match event_target_value(&event).as_str() {
        "O2" => set_passes(None),
        "O0" => set_passes(Some("O0".into())),
        _ => set_passes(Some(model.chosen_passes.get_untracked().join(","))),
    };
    let list = Memo::new(move |_| read(&model.passes.get().unwrap_or_default()));
    let edit = move |change: &dyn Fn(&mut Switches)| {
        let mut passes = list.get_untracked();
        change(&mut passes);
        set_passes(Some(write(&passes)));
    };
    let row = move |index: usize| {
        let pass = move || list.with(|list| list.get(index).cloned().unwrap_or_default());
        let label = move |action: &'static str| move || format!("{action} {}", pass().0);
        view! {
            <li>
                <label><input type="checkbox" prop:checked=move || pass().1 on:change=move |_| edit(&|list| list[index].1 ^= true) />{move || pass().0}</label>
                <button class="quiet" aria-label=label("Move up") disabled=index == 0 on:click=move |_| edit(&|list| list.swap(index, index - 1))>"↑"</button>
                <button class="quiet" aria-label=label("Move down") disabled=move || index + 1 == list.with(Vec::len) on:click=move |_| edit(&|list| list.swap(index, index + 1))>"↓"</button>
                <button class="quiet" aria-label=label("Remove") on:click=move |_| edit(&|list| _ = list.remove(index))>"×"</button>
            </li>
        }
    };
    view! {
        <select aria-label="Pipeline" on:change=choose prop:value=level>
            <option value="O2">"-O2"</option>
            <option value="O0">"-O0"</option>
            <option value="custom">"Custom"</option>
        </select>
        <Show when=move || level.get() == "custom">
            <Menu label="Edit the passes" face="Edit">
                <input
                    class="passes"
                    aria-label="Passes, with commas between"
                    spellcheck="false"
                    prop:value=move || model.passes.get().unwrap_or_default()
                    on:change=move |event| set_passes(Some(event_target_value(&event)))
                />
                <ol class="pipeline" aria-label="Pipeline's passes">
                    <For each=move || 0..list.with(Vec::len).min(500) key=|&index| index children=row />
                </ol>
                <select aria-label="Add a pass" on:change:target=move |event| {
                    edit(&|list| list.push((event.target().value(), true)));
                    event.target().set_value("");
                }>
                    <option value="" selected hidden>"Add a pass…"</option>
                    {move || model.known_passes.get().into_iter().map(|name| view! { <option>{name}</option> }).collect_view()}
                </select>
            </Menu>
        </Show>
    }
}
