//! An HTTP server on the loopback address, which can also misbehave, and which notes what it is asked.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;

use serde_json::Value;

#[derive(Debug, Clone)]
pub(crate) struct Request {
    pub(crate) method: String,
    pub(crate) path: String,
    query: String,
    /// With their names in lower case.
    pub(crate) headers: Vec<(String, String)>,
    pub(crate) body: Vec<u8>,
}

impl Request {
    pub(crate) fn parts(&self) -> Vec<&str> {
        self.path.split('/').filter(|part| !part.is_empty()).collect()
    }

    /// Still encoded.
    pub(crate) fn query(&self, key: &str) -> Option<&str> {
        self.query.split('&').find_map(|pair| pair.strip_prefix(key)?.strip_prefix('='))
    }

    pub(crate) fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(known, _)| known == name).map(|(_, value)| value.as_str())
    }

    /// The page of `items` that it asks for, at most 100 long, as `wrap` puts it. A `Link` names the next.
    pub(crate) fn page(&self, items: &[Value], wrap: impl Fn(&[Value]) -> Value) -> Reply {
        let number = |key: &str| self.query(key).map(|number| number.parse::<usize>().unwrap());
        let (size, page) = (number("per_page").unwrap_or(30).min(100), number("page").unwrap_or(1));
        let reply = Reply::json(&wrap(items.chunks(size).nth(page - 1).unwrap_or_default()));
        let others: Vec<_> =
            self.query.split('&').filter(|pair| !pair.starts_with("page=")).collect();
        let next = format!(
            "http://{}{}?{}&page={}",
            self.header("host").unwrap(),
            self.path,
            others.join("&"),
            page + 1
        );
        if size * page < items.len() {
            reply.with("link", &format!("<{next}>; rel=\"next\""))
        } else {
            reply
        }
    }
}

pub(crate) struct Reply {
    status: u16,
    headers: String,
    body: Vec<u8>,
    /// After so many bytes of the body the connection is closed, or if it `stalls`, left open.
    sent: usize,
    stalls: bool,
}

impl Reply {
    pub(crate) fn new(status: u16, body: impl Into<Vec<u8>>) -> Self {
        Self { status, headers: String::new(), body: body.into(), sent: usize::MAX, stalls: false }
    }

    pub(crate) fn json(value: &Value) -> Self {
        Self::new(200, value.to_string()).with("content-type", "application/json")
    }

    pub(crate) fn redirect(to: &str) -> Self {
        Self::new(302, "").with("location", to)
    }

    pub(crate) fn with(mut self, name: &str, value: &str) -> Self {
        self.headers += &format!("{name}: {value}\r\n");
        self
    }

    pub(crate) fn breaking_off(self, sent: usize) -> Self {
        Self { sent, ..self }
    }

    pub(crate) fn stalling(self, sent: usize) -> Self {
        Self { sent, stalls: true, ..self }
    }
}

pub(crate) struct Server {
    /// `http://127.0.0.1:PORT`
    pub(crate) url: String,
    requests: Arc<Mutex<Vec<Request>>>,
}

impl Server {
    pub(crate) fn start(answer: impl Fn(&Request) -> Reply + Send + Sync + 'static) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self {
            url: format!("http://{}", listener.local_addr().unwrap()),
            requests: Arc::default(),
        };
        let (requests, answer) = (Arc::clone(&server.requests), Arc::new(answer));
        thread::spawn(move || {
            for connection in listener.incoming().flatten() {
                let (requests, answer) = (Arc::clone(&requests), Arc::clone(&answer));
                thread::spawn(move || {
                    serve(&connection, |request| {
                        requests.lock().unwrap().push(request.clone());
                        answer(request)
                    })
                });
            }
        });
        server
    }

    pub(crate) fn host(&self) -> &str {
        self.url.trim_start_matches("http://")
    }

    /// Those since the last call.
    pub(crate) fn take_requests(&self) -> Vec<Request> {
        std::mem::take(&mut self.requests.lock().unwrap())
    }
}

fn serve(mut connection: &TcpStream, answer: impl Fn(&Request) -> Reply) -> Option<()> {
    connection.set_nodelay(true).ok()?;
    let mut reader = BufReader::new(connection);
    loop {
        let mut lines = reader.by_ref().lines().map_while(Result::ok);
        let first = lines.next()?;
        let target = first.split(' ').nth(1)?;
        // A client that takes this server for its proxy names the host too.
        let target = target
            .strip_prefix("http://")
            .map_or(Some(target), |rest| rest.get(rest.find('/')?..))?;
        let (path, query) = target.split_once('?').unwrap_or((target, ""));
        let header = |line: String| {
            line.split_once(": ").map(|(name, value)| (name.to_lowercase(), value.to_owned()))
        };
        let (method, headers) =
            (first.split(' ').next()?.to_owned(), lines.map_while(header).collect());
        let mut request = Request {
            method,
            path: path.to_owned(),
            query: query.to_owned(),
            headers,
            body: Vec::new(),
        };
        let length = request.header("content-length").map_or(0, |length| length.parse().unwrap());
        reader.by_ref().take(length).read_to_end(&mut request.body).ok()?;
        let reply = answer(&request);

        let head = format!(
            "HTTP/1.1 {} Reply\r\n{}content-length: {}\r\n\r\n",
            reply.status,
            reply.headers,
            reply.body.len()
        );
        connection
            .write_all(&[head.as_bytes(), &reply.body[..reply.sent.min(reply.body.len())]].concat())
            .ok()?;
        if reply.stalls {
            reader.read_line(&mut String::new()).ok()?;
        }
        if reply.sent < reply.body.len() {
            return None;
        }
    }
}
