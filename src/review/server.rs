//! HTTP. No other file but `guard` knows which crate serves it.

use std::net::{Ipv4Addr, TcpListener};
use std::sync::Arc;

use anyhow::{Context, Result};
use axum::Router;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, State};
use axum::http::{HeaderMap, Method, StatusCode, Uri, header};
use axum::response::{Html, IntoResponse, Redirect, Response};

use super::fields::Fields;
use super::guard;
use super::site::{Reply, Site};

/// Room for one form that marks a group of some thousands.
const LARGEST_FORM: usize = 4 << 20;

/// No page may be framed or stored, and the key in its address is told to nobody else.
const SAFE_HEADERS: [(header::HeaderName, &str); 4] = [
    (header::CONTENT_SECURITY_POLICY, "frame-ancestors 'none'"),
    (header::CACHE_CONTROL, "no-store"),
    (header::REFERRER_POLICY, "same-origin"),
    (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
];

pub struct Server {
    listener: TcpListener,
    key: String,
}

struct Shared {
    key: String,
    site: Site,
}

impl Server {
    /// With port 0, the system picks one that is free.
    pub fn listen(port: u16) -> Result<Self> {
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .with_context(|| format!("cannot listen on port {port}; choose another with --port"))?;
        Ok(Self { listener, key: guard::new_key() })
    }

    pub fn address(&self) -> Result<String> {
        Ok(format!("http://{}/{}/", self.listener.local_addr()?, self.key))
    }

    /// Serves until the process is ended.
    pub fn serve(self, site: Site) -> Result<()> {
        let router = Router::new()
            .fallback(handle)
            .layer(DefaultBodyLimit::max(LARGEST_FORM))
            .with_state(Arc::new(Shared { key: self.key, site }));
        self.listener.set_nonblocking(true)?;
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        runtime.block_on(async {
            Ok(axum::serve(tokio::net::TcpListener::from_std(self.listener)?, router).await?)
        })
    }
}

async fn handle(
    State(shared): State<Arc<Shared>>,
    method: Method,
    uri: Uri,
    headers: HeaderMap,
    body: Bytes,
) -> Response {
    // Reading files and grading both block, so they get a thread of their own.
    let work =
        tokio::task::spawn_blocking(move || respond(&shared, &method, &uri, &headers, &body));
    let response = work.await.unwrap_or_else(|_panic| {
        (StatusCode::INTERNAL_SERVER_ERROR, "The grader failed; please report it as a bug.")
            .into_response()
    });
    (SAFE_HEADERS, response).into_response()
}

fn respond(
    shared: &Shared,
    method: &Method,
    uri: &Uri,
    headers: &HeaderMap,
    body: &[u8],
) -> Response {
    let page = match guard::admit(&shared.key, uri.path(), headers) {
        Ok(page) => page,
        Err(why) => return (StatusCode::FORBIDDEN, why).into_response(),
    };
    let query = Fields::parse(uri.query().unwrap_or_default().as_bytes());
    let reply = match *method {
        Method::GET | Method::HEAD => shared.site.show(page, &query),
        Method::POST => shared.site.save(page, &query, &Fields::parse(body)),
        _ => return StatusCode::METHOD_NOT_ALLOWED.into_response(),
    };
    match reply {
        Reply::Page(html) => Html(html).into_response(),
        Reply::Refused(html) => (StatusCode::CONFLICT, Html(html)).into_response(),
        Reply::Missing(html) => (StatusCode::NOT_FOUND, Html(html)).into_response(),
        Reply::GoTo(address) => Redirect::to(&format!("/{}/{address}", shared.key)).into_response(),
    }
}
