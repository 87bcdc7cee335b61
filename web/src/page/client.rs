//! Calls to a worker, which starts when it is first needed and is replaced when it crashes or is told to stop.

use futures_channel::oneshot;
use gloo::events::EventListener;
use serde::de::DeserializeOwned;
use std::cell::RefCell;
use std::collections::VecDeque;
use std::rc::Rc;
use warpglass::playground::Progress;
use warpglass_web::{Call, Report, to_message};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{MessageEvent, Worker};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Lost {
    Stopped,
    Crashed,
    Hung,
}

impl std::fmt::Display for Lost {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str(match self {
            Lost::Stopped => "stopped",
            Lost::Hung => {
                "the compiler gave no answer, and has been stopped; your text is safe, and the next edit starts it anew"
            }
            Lost::Crashed => {
                "the compiler crashed or could not be loaded; your text is safe, and the next request starts it anew"
            }
        })
    }
}

#[derive(Default)]
struct Connection {
    worker: Option<(Worker, [EventListener; 2])>,
    is_ready: bool,
    /// Whether it is fetching the rest of its code.
    is_loading: bool,
    unsent: Vec<JsValue>,
    waiting: VecDeque<oneshot::Sender<Result<JsValue, Lost>>>,
}

#[derive(Clone, Default)]
pub struct Client {
    connection: Rc<RefCell<Connection>>,
    listener: Option<Rc<dyn Fn(Progress)>>,
}

impl Client {
    pub fn with_progress(listener: impl Fn(Progress) + 'static) -> Client {
        Client { listener: Some(Rc::new(listener)), ..Client::default() }
    }

    pub async fn call<T: DeserializeOwned>(&self, call: Call) -> Result<T, Lost> {
        let (sender, receiver) = oneshot::channel();
        self.start()?;
        self.connection.borrow_mut().waiting.push_back(sender);
        self.connection.borrow_mut().unsent.push(to_message(&call));
        self.flush();
        serde_wasm_bindgen::from_value(receiver.await.map_err(|_| Lost::Crashed)??).map_err(|_| Lost::Crashed)
    }

    pub fn is_loaded(&self) -> bool {
        let connection = self.connection.borrow();
        connection.is_ready && !connection.is_loading
    }

    /// Ends the worker, and with it every call that has not been answered.
    pub fn stop(&self, reason: Lost) {
        let Connection { worker, waiting, .. } = self.connection.take();
        worker.iter().for_each(|(worker, _)| worker.terminate());
        waiting.into_iter().for_each(|sender| _ = sender.send(Err(reason)));
    }

    fn start(&self) -> Result<(), Lost> {
        if self.connection.borrow().worker.is_none() {
            let worker = Worker::new(&crate::site::asset("worker-loader.js")).map_err(|_| Lost::Crashed)?;
            let (receiver, mourner) = (self.clone(), self.clone());
            let listeners = [
                EventListener::new(&worker, "message", move |event| {
                    receiver.receive(event.unchecked_ref::<MessageEvent>().data())
                }),
                EventListener::new(&worker, "error", move |_| mourner.stop(Lost::Crashed)),
            ];
            self.connection.borrow_mut().worker = Some((worker, listeners));
        }
        Ok(())
    }

    fn receive(&self, message: JsValue) {
        if !std::mem::replace(&mut self.connection.borrow_mut().is_ready, true) {
            return self.flush();
        } else if let Some(is_loading) =
            js_sys::Reflect::get(&message, &"loading".into()).ok().and_then(|it| it.as_bool())
        {
            return self.connection.borrow_mut().is_loading = is_loading;
        } else if js_sys::Reflect::has(&message, &"progress".into()).unwrap_or(false) {
            let report = self.listener.as_ref().zip(serde_wasm_bindgen::from_value::<Report>(message).ok());
            return report.into_iter().for_each(|(listener, report)| listener(report.progress));
        }
        let sender = self.connection.borrow_mut().waiting.pop_front();
        sender.map(|sender| sender.send(Ok(message)));
    }

    fn flush(&self) {
        if let Connection { worker: Some((worker, _)), is_ready: true, unsent, .. } = &mut *self.connection.borrow_mut()
        {
            unsent.drain(..).for_each(|message| _ = worker.post_message(&message));
        }
    }
}
