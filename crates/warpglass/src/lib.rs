//! Warpglass as a library: requests in, plain data out. The command line and the page are both built on this.
//!
//! Nothing here reads a file or a clock, and the same request always gives the same bytes.
//!
//! ```
//! use warpglass::{Engine, Request, Target};
//!
//! let source = r#"
//!     define ptx_kernel void @count(ptr %out) {
//!       %id = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
//!       %slot = getelementptr i32, ptr %out, i32 %id
//!       store i32 %id, ptr %slot
//!       ret void
//!     }"#;
//! let mut request = Request::new(source);
//! assert!(warpglass::compile(&request, Target::Ptx)?.listing.text.contains("st.global.u32"));
//!
//! request.launch = Some(r#"{"block": [4], "args": [{"name": "out", "type": "i32", "len": 4}]}"#.into());
//! let result = warpglass::run(&request, Engine::Ir)?;
//! assert_eq!(result.buffers[0].elements().map(|it| it.to_string()).collect::<Vec<_>>(), ["0", "1", "2", "3"]);
//! # Ok::<(), warpglass::Failure>(())
//! ```

mod agreement;
mod analyses;
mod assembly;
mod check_passes;
mod compile;
mod debug;
mod element;
mod executable;
mod explore;
mod gpu_launches;
mod help;
mod language;
mod launch;
mod layout;
mod lesson;
pub mod permalink;
mod pipeline;
#[doc(hidden)]
pub mod playground;
mod program;
mod report;
mod request;
mod resources;
mod result;
mod run;
mod signature;
mod suggestion;
mod symbols;
mod view;
mod webgpu;

pub use compile::{Output, compile, optimize, verify};
pub use element::{Element, ElementType};
pub use report::{Diagnostic, Failure, Fix, Input, Label, Listing, Location, Remark};
pub use request::{Engine, Language, Request, Target};
pub use resources::{Pressure, Resources};
pub use result::{Buffer, Event, Finding, LineStats, RunResult, Stats};
pub use run::run;
