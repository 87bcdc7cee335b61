//! The page's whole state as a URL's fragment: `v1.LENGTH.DATA`, where `DATA` is `LENGTH` characters of URL-safe
//! Base64 that hold zlib-compressed JSON. The length tells a link that was cut off from one that was damaged.

use crate::Target;
use crate::view::View;
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;
use miniz_oxide::inflate::{TINFLStatus, decompress_to_vec_zlib_with_limit};
use serde::{Deserialize, Serialize};
use std::fmt;

const VERSION: u32 = 1;
/// Of the JSON.
const STATE_BYTES: usize = 4 << 20;

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct State {
    pub source: String,
    /// As in a [`Request`](crate::Request), joined by commas. `None` is `O2`.
    pub passes: Option<String>,
    pub target: Target,
    /// A launch file's text.
    pub launch: Option<String>,
    /// After how many passes the IR is shown. `None` is after those that `passes` names.
    pub stage: Option<usize>,
    /// Whether the panel with the launch and the results is open.
    pub shows_run: bool,
    #[doc(hidden)]
    pub view: View,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LinkError {
    Damaged,
    CutOff,
    TooLarge,
    /// Made by a later Warpglass, in a format with this version.
    Newer(u32),
}

impl fmt::Display for LinkError {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            LinkError::Damaged => formatter.write_str("this link is damaged: some of its characters have been changed"),
            LinkError::CutOff => formatter.write_str("this link is cut off: its end was lost on the way"),
            LinkError::TooLarge => {
                write!(formatter, "this is too large for a link, which holds up to {} MiB", STATE_BYTES >> 20)
            }
            LinkError::Newer(version) => {
                write!(formatter, "this link needs a newer Warpglass: its format has version {version}")
            }
        }
    }
}

impl std::error::Error for LinkError {}

/// Version 1 of the JSON. It is frozen: a change of meaning needs a new version, and a migration from this one.
#[derive(Serialize, Deserialize)]
struct Version1 {
    version: u32,
    source: String,
    passes: Option<String>,
    target: String,
    launch: Option<String>,
    view: View1,
}

#[derive(Serialize, Deserialize)]
struct View1 {
    stage: Option<usize>,
    run: bool,
    #[serde(default, skip_serializing_if = "is_default")]
    panes: View,
}

fn is_default(view: &View) -> bool {
    *view == View::default()
}

impl State {
    /// What a link holds, which is also what the page saves in the browser.
    pub fn to_json(&self) -> String {
        let State { source, passes, target, launch, stage, shows_run, view } = self.clone();
        let saved = Version1 {
            version: VERSION,
            source,
            passes,
            target: target.to_string(),
            launch,
            view: View1 { stage, run: shows_run, panes: view },
        };
        serde_json::to_string(&saved).unwrap_or_default()
    }

    pub fn from_json(json: &[u8]) -> Result<State, LinkError> {
        #[derive(Deserialize)]
        struct Versioned {
            version: u32,
        }
        check_version(serde_json::from_slice::<Versioned>(json).map_err(|_| LinkError::Damaged)?.version)?;
        let Version1 { source, passes, target, launch, view, .. } =
            serde_json::from_slice(json).map_err(|_| LinkError::Damaged)?;
        let target = target.parse().map_err(|_| LinkError::Damaged)?;
        Ok(State { source, passes, target, launch, stage: view.stage, shows_run: view.run, view: view.panes })
    }
}

fn check_version(version: u32) -> Result<(), LinkError> {
    match version {
        0 => Err(LinkError::Damaged),
        VERSION => Ok(()),
        newer => Err(LinkError::Newer(newer)),
    }
}

/// The fragment, without its `#`.
pub fn encode(state: &State) -> Result<String, LinkError> {
    let json = Some(state.to_json()).filter(|json| json.len() <= STATE_BYTES).ok_or(LinkError::TooLarge)?;
    let data = URL_SAFE_NO_PAD.encode(miniz_oxide::deflate::compress_to_vec_zlib(json.as_bytes(), 9));
    Ok(format!("v{VERSION}.{}.{data}", data.len()))
}

/// What follows the data is ignored, since a link in a sentence picks up punctuation.
pub fn decode(fragment: &str) -> Result<State, LinkError> {
    let rest = fragment.trim_start_matches('#').strip_prefix('v').ok_or(LinkError::Damaged)?;
    let (version, rest) = number_before_dot(rest)?;
    check_version(version)?;
    let (length, data) = number_before_dot(rest)?;
    if length as usize > 2 * STATE_BYTES {
        return Err(LinkError::TooLarge);
    }
    let data = data.as_bytes().get(..length as usize).ok_or(LinkError::CutOff)?;
    let compressed = URL_SAFE_NO_PAD.decode(data).map_err(|_| LinkError::Damaged)?;
    match decompress_to_vec_zlib_with_limit(&compressed, STATE_BYTES) {
        Ok(json) => State::from_json(&json),
        Err(error) if error.status == TINFLStatus::HasMoreOutput => Err(LinkError::TooLarge),
        Err(_) => Err(LinkError::Damaged),
    }
}

fn number_before_dot(text: &str) -> Result<(u32, &str), LinkError> {
    let end = text.find(|character: char| !character.is_ascii_digit()).ok_or(LinkError::CutOff)?;
    text[..end].parse().ok().zip(text[end..].strip_prefix('.')).ok_or(LinkError::Damaged)
}
