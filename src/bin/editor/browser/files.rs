//! Files on the user's disk.

use gloo::timers::callback::Timeout;
use leptos::prelude::*;
use loopwright::format::MAX_FILE_BYTES;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, FileSystemFileHandle, FileSystemWritableFileStream, HtmlAnchorElement, Url};

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_name = showSaveFilePicker, catch)]
    async fn show_save_file_picker(options: &JsValue) -> Result<JsValue, JsValue>;
}

/// Reads one byte past the size limit at most, which is enough for the reader to refuse it.
pub async fn read(file: &File) -> Result<Vec<u8>, String> {
    let start = gloo::file::Blob::from(web_sys::Blob::from(file.clone()));
    let start = start.slice(0, MAX_FILE_BYTES as u64 + 1);
    gloo::file::futures::read_as_bytes(&start).await.map_err(|error| error.to_string())
}

pub fn address_of(bytes: &[u8]) -> String {
    let blob = gloo::file::Blob::new_with_options(bytes, Some("application/octet-stream"));
    Url::create_object_url_with_blob(blob.as_ref()).unwrap_or_default()
}

pub fn download(name: &str, bytes: &[u8]) {
    let link: HtmlAnchorElement = document().create_element("a").expect("a tag").unchecked_into();
    let address = address_of(bytes);
    link.set_href(&address);
    link.set_download(name);
    link.click();
    Timeout::new(10_000, move || _ = Url::revoke_object_url(&address)).forget();
}

/// A file's name, without its extension, for a workflow's name in any script.
pub fn stem(name: &str) -> String {
    let words = name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let stem: String =
        words.collect::<Vec<_>>().join("-").to_lowercase().chars().take(60).collect();
    if stem.is_empty() { "workflow".to_owned() } else { stem }
}

/// Whether a file is as it was when it was chosen, since a browser reads it only then.
pub async fn is_untouched(file: &File) -> bool {
    read(file).await.is_ok()
}

/// A file that the user has chosen to save to.
#[derive(Clone)]
pub struct Destination {
    handle: FileSystemFileHandle,
    /// Its modification time when we last wrote it.
    written_at: f64,
}

impl Destination {
    pub fn is_supported() -> bool {
        js_sys::Reflect::has(&window(), &"showSaveFilePicker".into()).unwrap_or(false)
    }

    /// `None` if the user cancels. The browser asks before it lets a file be replaced.
    pub async fn pick(suggested_name: &str) -> Option<Self> {
        let options = serde_json::json!({ "suggestedName": suggested_name }).to_string();
        let handle = show_save_file_picker(&js_sys::JSON::parse(&options).ok()?).await.ok()?;
        Some(Self { handle: handle.unchecked_into(), written_at: 0.0 })
    }

    pub fn name(&self) -> String {
        self.handle.name()
    }

    /// Whether nobody else has changed the file since we wrote it.
    pub async fn is_untouched(&self) -> bool {
        self.modified_at().await == Ok(self.written_at)
    }

    pub async fn write(&mut self, text: &str) -> Result<(), JsValue> {
        let stream: FileSystemWritableFileStream =
            JsFuture::from(self.handle.create_writable()).await?.unchecked_into();
        JsFuture::from(stream.write_with_str(text)?).await?;
        JsFuture::from(stream.close()).await?;
        self.written_at = self.modified_at().await?;
        Ok(())
    }

    async fn modified_at(&self) -> Result<f64, JsValue> {
        Ok(JsFuture::from(self.handle.get_file()).await?.unchecked_into::<File>().last_modified())
    }
}
