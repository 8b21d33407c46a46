//! `loopwright serve`

use std::{io::Cursor, net::Ipv4Addr, thread};

use tiny_http::{Header, Method, Request, Response, Server};

use crate::{
    status::{Failure, Outcome, Status},
    terminal,
};

/// Each address with its contents. `build.rs` writes the list.
const SITE: &[(&str, &[u8])] = include!(concat!(env!("OUT_DIR"), "/site.rs"));

#[derive(clap::Args)]
pub struct Args {
    /// Browsers keep saved workflows apart for each port. 0 picks a free one
    #[arg(long, default_value_t = 8080)]
    port: u16,
}

pub fn run(&Args { port }: &Args) -> Outcome {
    if SITE.is_empty() {
        return Err(Failure::new(
            "this build has no editor inside; to get one, run `make install` in a clone of Loopwright",
        ));
    }
    let server = Server::http((Ipv4Addr::LOCALHOST, port)).map_err(|error| {
        Failure::new(format!("cannot listen on port {port}: {error}; choose another with --port"))
    })?;
    terminal::print(&format!(
        "The editor is at http://{}/ (Ctrl+C stops it)\n",
        server.server_addr()
    ))?;
    for request in server.incoming_requests() {
        let response = response_to(&request);
        thread::spawn(move || request.respond(response));
    }
    Ok(Status::Fine)
}

fn response_to(request: &Request) -> Response<Cursor<Vec<u8>>> {
    if !matches!(request.method(), Method::Get | Method::Head) {
        return Response::from_string("Only GET and HEAD").with_status_code(405);
    }
    let path = request.url().split('?').next().filter(|&path| path != "/").unwrap_or("/index.html");
    let Some(&(_, contents)) = SITE.iter().find(|(address, _)| *address == path) else {
        return Response::from_string("Not found").with_status_code(404);
    };
    let headers = [
        ("Content-Type", media_type(path)),
        ("Cache-Control", "no-cache"),
        ("X-Content-Type-Options", "nosniff"),
        ("Content-Security-Policy", "frame-ancestors 'none'"),
    ];
    let headers =
        headers.map(|(name, value)| Header::from_bytes(name, value).expect("it is ASCII"));
    headers.into_iter().fold(Response::from_data(contents), Response::with_header)
}

fn media_type(path: &str) -> &'static str {
    match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        Some("json" | "webmanifest") => "application/json",
        Some("svg") => "image/svg+xml",
        Some("png") => "image/png",
        _ => "application/octet-stream",
    }
}
