//! A lesson's prose as HTML in which the author chooses no tag and no attribute, but the address of a link.

use pulldown_cmark::{Event, HeadingLevel, LinkType, Tag, TagEnd, html};

/// Browsers give up on trees that are much deeper.
const DEEPEST: usize = 32;

/// `None` if there is nothing to show.
pub(super) fn html(events: Vec<Event<'_>>) -> Option<String> {
    // For each open tag, whether it is written.
    let (mut open, mut text) = (Vec::new(), String::new());
    let tame = |event| match event {
        Event::Html(text) | Event::InlineHtml(text) => Some(Event::Text(text)),
        Event::Start(tag) => {
            let kept = match tag {
                _ if open.len() >= DEEPEST => None,
                // A picture would be a request to another host.
                Tag::Image { .. } => None,
                Tag::Link { link_type, ref dest_url, .. } => {
                    (link_type != LinkType::Email && dest_url.starts_with("https://")).then_some(tag)
                }
                Tag::HtmlBlock => Some(Tag::Paragraph),
                // The page's own headings come first.
                Tag::Heading { .. } => {
                    Some(Tag::Heading { level: HeadingLevel::H3, id: None, classes: Vec::new(), attrs: Vec::new() })
                }
                Tag::CodeBlock(_) => Some(Tag::CodeBlock(pulldown_cmark::CodeBlockKind::Indented)),
                // An alignment would be an inline style.
                Tag::Table(columns) => Some(Tag::Table(vec![pulldown_cmark::Alignment::None; columns.len()])),
                other => Some(other),
            };
            open.push(kept.as_ref().map(Tag::to_end));
            kept.map(Event::Start)
        }
        Event::End(_) => open.pop().flatten().map(|end: TagEnd| Event::End(end)),
        other => Some(other),
    };
    html::push_html(&mut text, events.into_iter().filter_map(tame));
    let text = text.replace("<a href=", r#"<a target="_blank" rel="noopener noreferrer" href="#);
    Some(text).filter(|text| !text.trim().is_empty())
}
