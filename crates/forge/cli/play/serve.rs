//! Answering the browser. Everything comes from memory: no request ever names a file on the disk.

use std::net::{Ipv4Addr, TcpListener};
use std::thread;

use anyhow::{Context, Result, anyhow};
use include_dir::{Dir, include_dir};
use percent_encoding::percent_decode_str;
use serde_json::Value;
use socket2::SockRef;
use tiny_http::{Header, Method, Request, Response};

use super::state::State;
use super::walker::walker_png;
use super::world::PlayedWorld;

static PAGE: Dir = include_dir!("$CARGO_MANIFEST_DIR/crates/forge/cli/play/page");

const OWN_HOSTS: [&str; 2] = ["127.0.0.1", "localhost"];
/// The port that a browser leaves out of `Host`.
const HTTP_PORT: u16 = 80;
const PLAIN_TEXT: &str = "text/plain; charset=utf-8";
const COMMON_HEADERS: [(&str, &str); 4] = [
    ("Cache-Control", "no-store"),
    (
        "Content-Security-Policy",
        "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    ),
    ("Cross-Origin-Resource-Policy", "same-origin"),
    ("X-Content-Type-Options", "nosniff"),
];

/// A server that only this machine can reach.
pub(super) struct Server {
    http: tiny_http::Server,
    port: u16,
}

impl Server {
    /// If `port` is 0, the system chooses a free port.
    pub(super) fn listen(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}"))?;
        // Accepted connections inherit `TCP_NODELAY`. Without that option a reply's last bytes may wait 40
        // ms for the browser to acknowledge the first.
        SockRef::from(&listener).set_tcp_nodelay(true)?;
        let port = listener.local_addr()?.port();
        let http =
            tiny_http::Server::from_listener(listener, None).map_err(|error| anyhow!(error))?;
        Ok(Self { http, port })
    }

    pub(super) fn port(&self) -> u16 {
        self.port
    }

    /// Answers each request on a thread of its own, since a request for `news.json` blocks until the next
    /// build.
    pub(super) fn serve(&self, state: &State) {
        thread::scope(|scope| {
            for request in self.http.incoming_requests() {
                scope.spawn(|| self.reply_to(&request, state).send(request));
            }
        });
    }

    fn reply_to(&self, request: &Request, state: &State) -> Reply {
        if !self.is_addressed_to_us(request) {
            return Reply::error(403, "this server answers only for its own address");
        }
        if !matches!(request.method(), Method::Get | Method::Head) {
            return Reply::error(405, "this server is read-only");
        }
        let url = request.url();
        let (path, query) = url.split_once('?').unwrap_or((url, ""));
        let path = if path == "/" { "/index.html" } else { path };
        let path = percent_decode_str(path).decode_utf8_lossy();
        match find_file(&path, query, state) {
            Ok(Some(body)) => Reply::file(&path, body),
            Ok(None) => Reply::error(404, "there is no such file"),
            Err(error) => Reply::error(500, &format!("{error:#}")),
        }
    }

    /// Checks the `Host` header, against DNS rebinding: another site can point its domain at this machine,
    /// but cannot make a browser send this server's own host name.
    fn is_addressed_to_us(&self, request: &Request) -> bool {
        let mut headers = request.headers().iter();
        let Some(header) = headers.find(|header| header.field.equiv("Host")) else {
            return false;
        };
        let host = header.value.as_str();
        OWN_HOSTS.into_iter().any(|own| {
            host.eq_ignore_ascii_case(&format!("{own}:{}", self.port))
                || (self.port == HTTP_PORT && host == own)
        })
    }
}

/// `None` if there is no such file.
fn find_file(path: &str, query: &str, state: &State) -> Result<Option<Vec<u8>>> {
    let Some(path) = path.strip_prefix('/') else {
        return Ok(None);
    };
    if path == "news.json" {
        let seen_build = query.parse().unwrap_or(0);
        return Ok(Some(json_bytes(state.wait_for_news(seen_build))));
    }
    if let Some(file) = PAGE.get_file(path) {
        return Ok(Some(file.contents().to_vec()));
    }
    match state.world() {
        Some(played) => find_world_file(path, &played),
        None => Ok(None),
    }
}

fn find_world_file(path: &str, played: &PlayedWorld) -> Result<Option<Vec<u8>>> {
    if path == "walker.png" {
        return Ok(Some(walker_png(played.world())?));
    }
    if let Some(shipped_path) = path.strip_prefix("out/") {
        return played.shipped_file(shipped_path);
    }
    let stem = path.strip_suffix(".json").unwrap_or_default();
    let json = match stem.split_once('/') {
        Some(("doorsteps", map_name)) => played.doorstep(map_name),
        Some(("places", map_name)) => played.places(map_name),
        Some(("replays", "route")) => Some(played.route()),
        Some(("replays", "traps")) => Some(played.traps()),
        _ => None,
    };
    Ok(json.map(json_bytes))
}

fn json_bytes(value: Value) -> Vec<u8> {
    value.to_string().into_bytes()
}

struct Reply {
    status: u16,
    content_type: &'static str,
    body: Vec<u8>,
}

impl Reply {
    fn file(path: &str, body: Vec<u8>) -> Self {
        let content_type = match path.rsplit('.').next() {
            Some("html") => "text/html; charset=utf-8",
            Some("js") => "text/javascript",
            Some("css") => "text/css",
            Some("json") => "application/json",
            Some("png") => "image/png",
            _ => PLAIN_TEXT,
        };
        Self {
            status: 200,
            content_type,
            body,
        }
    }

    fn error(status: u16, message: &str) -> Self {
        Self {
            status,
            content_type: PLAIN_TEXT,
            body: message.into(),
        }
    }

    fn send(self, request: Request) {
        let mut response = Response::from_data(self.body)
            .with_status_code(self.status)
            .with_chunked_threshold(usize::MAX);
        for (name, value) in COMMON_HEADERS {
            response.add_header(header(name, value));
        }
        response.add_header(header("Content-Type", self.content_type));
        // A browser that has gone away wants no answer.
        let _ = request.respond(response);
    }
}

fn header(name: &'static str, value: &'static str) -> Header {
    Header::from_bytes(name, value).expect("our headers are ASCII")
}
