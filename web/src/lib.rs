//! The messages between the page and its workers, and the [`worker`] that answers them.

pub mod worker;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use warpglass::playground::{Exploration, GpuJob, Probe, Progress, Question, Suggestion};
use warpglass::{Engine, Failure, Output, Request, RunResult, Target};
use wasm_bindgen::JsValue;

/// A worker answers its calls in order, after one first message that says that it is ready. Before it answers
/// a run it may send [`Report`]s, and its loader may send `{loading}` at any time.
#[derive(Serialize, Deserialize)]
pub enum Call {
    Explore(Request, Question),
    /// The name at a line and a column.
    Inspect(Request, u32, u32),
    Suggest(Request),
    Compile(Request, Target),
    /// For `window.warpglass`. The source comes apart from its request, so that it stays out of the page's memory.
    CompileForScript(#[serde(with = "serde_wasm_bindgen::preserve")] JsValue, Request, Target),
    Run(Request, Engine),
    InitialBuffers(Request),
    CheckPasses(Request, Engine),
    /// The worker keeps the run while the request and the engine stay the same.
    Debug(Request, Engine, Probe),
    ReadLesson(String),
    /// A lesson, and an answer to its exercise.
    Judge(String, String),
    QrCode(String),
    PrepareGpu(Request),
    /// Gives a waiting host program the result of its job, or `None` to drop the program.
    ResumeGpu(u32, Option<RunResult>),
}

/// No answer has a field of this name.
#[derive(Serialize, Deserialize)]
pub struct Report {
    pub progress: Progress,
}

/// What a run on WebGPU does next.
#[derive(Serialize, Deserialize)]
pub enum GpuStep {
    /// With the number of the host program that waits for it. Without one, the job is the whole run.
    Launch(GpuJob, Option<u32>),
    Done(RunResult),
}

#[derive(Clone, Serialize, Deserialize)]
pub struct QrCode {
    /// In modules.
    pub size: i32,
    /// The dark ones, for SVG.
    pub path: String,
}

/// Two strings, which the page hands on without copying them into its own memory.
#[derive(Serialize, Deserialize)]
pub struct ScriptOutput {
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub text: JsValue,
    /// The JSON of all other fields.
    #[serde(with = "serde_wasm_bindgen::preserve")]
    pub rest: JsValue,
}

/// Travels as one array of bytes. Each key's answer has thousands of small parts, which are slow to make objects of.
/// `T` may not skip, flatten or untag anything, since the bytes do not say what they are.
pub struct Packed<T>(pub T);

impl<T: Serialize> Serialize for Packed<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_bytes(&postcard::to_allocvec(&self.0).map_err(serde::ser::Error::custom)?)
    }
}

impl<'de, T: DeserializeOwned> Deserialize<'de> for Packed<T> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        postcard::from_bytes(&serde_bytes::ByteBuf::deserialize(deserializer)?)
            .map(Packed)
            .map_err(serde::de::Error::custom)
    }
}

/// Each call has its own type of answer.
pub type Explored = Packed<Result<Exploration, Failure>>;
pub type Suggested = Result<Suggestion, Failure>;
pub type Compiled = Result<Output, Failure>;
pub type Ran = Result<RunResult, Failure>;
pub type Prepared = Result<GpuStep, Failure>;

pub fn to_message(value: &impl Serialize) -> JsValue {
    let serializer = serde_wasm_bindgen::Serializer::new().serialize_large_number_types_as_bigints(true);
    value.serialize(&serializer).unwrap_or(JsValue::NULL)
}
