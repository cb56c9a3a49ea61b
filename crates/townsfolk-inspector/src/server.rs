//! The HTTP side: the page's files, the guard, and the queue of questions.

use std::io;
use std::net::{IpAddr, SocketAddr, TcpListener, ToSocketAddrs};
use std::sync::mpsc::{Receiver, RecvTimeoutError, SyncSender, sync_channel};
use std::time::Duration;

use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::uri::Authority;
use axum::http::{HeaderMap, HeaderValue, StatusCode, Uri, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use include_dir::{Dir, include_dir};
use tokio::sync::oneshot;

use crate::question::{Answered, Question};

static PAGE: Dir<'static> = include_dir!("$CARGO_MANIFEST_DIR/page");

/// How many questions may wait, how large each may be, and how long it waits.
const QUEUE: usize = 64;
const BYTES: usize = 64 << 10;
const PATIENCE: Duration = Duration::from_secs(30);

pub(crate) type Asked = (Question, Answer);

/// The way back to whoever asked.
pub(crate) struct Answer(oneshot::Sender<Answered>);

impl Answer {
    pub fn give(self, answered: Answered) {
        // The page may have been closed.
        drop(self.0.send(answered));
    }
}

pub(crate) struct Server {
    address: SocketAddr,
    // In a mutex only so that a host can keep its inspector wherever `Sync` is wanted.
    questions: std::sync::Mutex<Receiver<Asked>>,
    _stop_when_dropped: oneshot::Sender<()>,
}

impl Server {
    pub fn start(address: impl ToSocketAddrs) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        listener.set_nonblocking(true)?;
        let (address, (queue, questions)) = (listener.local_addr()?, sync_channel(QUEUE));
        let router = Router::new()
            .route("/ask", post(ask))
            .fallback(get(file))
            .layer(DefaultBodyLimit::max(BYTES))
            .layer(middleware::from_fn_with_state(address.ip(), guard))
            .with_state(queue);
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        let listener = {
            let _within = runtime.enter();
            tokio::net::TcpListener::from_std(listener)?
        };
        runtime.spawn(axum::serve(listener, router).into_future());
        let (stop, stopped) = oneshot::channel();
        std::thread::Builder::new()
            .name("inspector".into())
            .spawn(move || runtime.block_on(stopped))?;
        Ok(Self { address, questions: questions.into(), _stop_when_dropped: stop })
    }

    pub fn url(&self) -> String {
        match self.address.ip().is_unspecified() {
            true => format!("http://localhost:{}/", self.address.port()),
            false => format!("http://{}/", self.address),
        }
    }

    /// The questions that are waiting now.
    pub fn waiting(&self) -> Vec<Asked> {
        self.wait(Duration::ZERO).unwrap_or_default()
    }

    /// The same, after waiting up to `most` for the first.
    pub fn wait(&self, most: Duration) -> io::Result<Vec<Asked>> {
        let stopped = || io::Error::other("the inspector's server has stopped");
        let questions = self.questions.lock().map_err(|_| stopped())?;
        match questions.recv_timeout(most) {
            Ok(first) => Ok([first].into_iter().chain(questions.try_iter().take(QUEUE)).collect()),
            Err(RecvTimeoutError::Timeout) => Ok(Vec::new()),
            Err(RecvTimeoutError::Disconnected) => Err(stopped()),
        }
    }
}

async fn ask(State(queue): State<SyncSender<Asked>>, Json(question): Json<Question>) -> Response {
    let (answer, answered) = oneshot::channel();
    // If the queue is full, the answer is dropped with the question, and the wait ends at once.
    drop(queue.try_send((question, Answer(answer))));
    match tokio::time::timeout(PATIENCE, answered).await {
        Ok(Ok(Ok(json))) => Json(json).into_response(),
        Ok(Ok(Err(why))) => (StatusCode::BAD_REQUEST, why.to_string()).into_response(),
        _ => (StatusCode::SERVICE_UNAVAILABLE, "the game is not answering").into_response(),
    }
}

async fn file(uri: Uri) -> Response {
    let path = match uri.path().trim_start_matches('/') {
        "" => "index.html",
        path => path,
    };
    let kind = match path.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript",
    };
    match PAGE.get_file(path) {
        Some(file) => ([(header::CONTENT_TYPE, kind)], file.contents()).into_response(),
        None => (StatusCode::NOT_FOUND, "there is no such page").into_response(),
    }
}

/// Whether a request is from our own page, or from a program that is no browser.
///
/// Any name but `localhost` is refused, since whoever owns a name can point it at this machine.
/// The port is free, so that a tunnel works.
fn is_ours(headers: &HeaderMap, bound: IpAddr) -> Option<bool> {
    let host: Authority = headers.get(header::HOST)?.to_str().ok()?.parse().ok()?;
    let address = host.host().trim_matches(['[', ']']).parse::<IpAddr>();
    let known = host.host().eq_ignore_ascii_case("localhost")
        || address.is_ok_and(|ip| ip.is_loopback() || ip == bound || bound.is_unspecified());
    Some(
        known
            && headers.get(header::ORIGIN).is_none_or(|origin| *origin == format!("http://{host}")),
    )
}

async fn guard(State(bound): State<IpAddr>, request: Request, next: Next) -> Response {
    if is_ours(request.headers(), bound) != Some(true) {
        let why = "the inspector answers only its own page, at localhost or its own IP address";
        return (StatusCode::FORBIDDEN, why).into_response();
    }
    let mut response = next.run(request).await;
    let policy = "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'";
    response.headers_mut().extend([
        (header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(policy)),
        (header::X_CONTENT_TYPE_OPTIONS, HeaderValue::from_static("nosniff")),
        (header::CACHE_CONTROL, HeaderValue::from_static("no-cache")),
    ]);
    response
}
