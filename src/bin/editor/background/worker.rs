//! Both ends of a worker that does one job. `public/worker.js` starts the far end.

use js_sys::{Array, Promise, Uint8Array};
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{MessageEvent, Worker, WorkerOptions, WorkerType};

use super::{Answer, JOBS};

/// Ends with its question, so that neither work nor memory outlives the need for it.
struct Running(Worker);

impl Drop for Running {
    fn drop(&mut self) {
        self.0.terminate();
    }
}

pub async fn ask(job: &str, argument: &str, input: &[u8]) -> Result<Answer, JsValue> {
    let options = WorkerOptions::new();
    options.set_type(WorkerType::Module);
    let worker = Running(Worker::new_with_options("worker.js", &options)?);
    let reply = Promise::new(&mut |answered, failed| {
        worker.0.set_onmessage(Some(&answered));
        worker.0.set_onerror(Some(&failed));
    });
    // With the page's own compiled code, so that the answer cannot come from a newer version.
    let code = wasm_bindgen::module();
    worker.0.post_message(&Array::of4(
        &code,
        &job.into(),
        &argument.into(),
        &Uint8Array::from(input),
    ))?;
    let reply: MessageEvent = JsFuture::from(reply).await?.unchecked_into();
    let parts: Array = reply.data().unchecked_into();
    Ok(Answer {
        text: parts.get(0).as_string().unwrap_or_default(),
        bytes: parts.get(1).unchecked_into::<Uint8Array>().to_vec(),
    })
}

#[wasm_bindgen]
pub fn answer(job: &str, argument: &str, input: &[u8]) -> Array {
    let job = JOBS.iter().find(|known| known.name == job).expect("the page asks only for these");
    let Answer { text, bytes } = (job.run)(argument, input);
    Array::of2(&text.into(), &Uint8Array::from(&bytes[..]))
}
