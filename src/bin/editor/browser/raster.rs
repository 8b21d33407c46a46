//! An SVG picture as pixels.

use base64::{Engine, engine::general_purpose::STANDARD};
use kurbo::Size;
use leptos::prelude::*;
use wasm_bindgen::prelude::*;
use wasm_bindgen_futures::JsFuture;
use web_sys::{CanvasRenderingContext2d, HtmlCanvasElement, HtmlImageElement};

/// The largest canvas that every browser draws on.
const LONGEST_SIDE: f64 = 16_384.0;
const MOST_PIXELS: f64 = 4096.0 * 4096.0;

pub fn address_of(svg: &[u8]) -> String {
    format!("data:image/svg+xml;base64,{}", STANDARD.encode(svg))
}

/// At twice its size, which stays sharp on a slide, or as near to that as fits.
pub async fn png(svg: &[u8], size: Size) -> Result<Vec<u8>, JsValue> {
    let image = HtmlImageElement::new()?;
    image.set_src(&address_of(svg));
    JsFuture::from(image.decode()).await?;

    let scale = (LONGEST_SIDE / size.max_side()).min((MOST_PIXELS / size.area()).sqrt()).min(2.0);
    let size = (size * scale).floor();
    let canvas: HtmlCanvasElement = document().create_element("canvas")?.unchecked_into();
    canvas.set_width(size.width as u32);
    canvas.set_height(size.height as u32);
    let context: CanvasRenderingContext2d =
        canvas.get_context("2d")?.ok_or(JsValue::NULL)?.unchecked_into();
    context.draw_image_with_html_image_element_and_dw_and_dh(
        &image,
        0.0,
        0.0,
        size.width,
        size.height,
    )?;

    let address = canvas.to_data_url()?;
    let encoded = address.strip_prefix("data:image/png;base64,").ok_or(JsValue::NULL)?;
    STANDARD.decode(encoded).map_err(|_| JsValue::NULL)
}
