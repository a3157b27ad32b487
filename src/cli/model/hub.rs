//! Asking the Hugging Face hub for a model's files.

use std::io::Read;
use std::time::Duration;

use anyhow::{Context, Result, anyhow, bail};
use ureq::http::{Method, Request, Response};
use ureq::{Agent, Body};
use url::Url;

use super::variable;
use crate::cli::input::fetch;

const USUAL_ENDPOINT: &str = "https://huggingface.co";
const MOST_REDIRECTS: usize = 10;
/// How often a request is made again to a server that is busy or failing. The wait between doubles.
const MOST_RETRIES: u32 = 5;
const FIRST_WAIT: Duration = Duration::from_millis(250);
/// Weights may take this long, as long as the transfer never stalls for `--timeout`.
const TRANSFER_TIME: Duration = Duration::from_secs(60 * 60);

pub struct Hub {
    agent: Agent,
    endpoint: Url,
    token: Option<String>,
    timeout: Duration,
}

/// What the hub says of a file. The commit and the hash are safe as names of files.
pub struct Entry {
    pub commit: String,
    pub hash: String,
    pub size: u64,
    url: Url,
}

impl Hub {
    pub fn new(timeout: Duration) -> Result<Self> {
        let named = variable("HF_ENDPOINT").unwrap_or(USUAL_ENDPOINT.into());
        let endpoint = Url::parse(named.to_string_lossy().trim()).ok();
        let endpoint = (endpoint.filter(|url| ["http", "https"].contains(&url.scheme())))
            .context("HF_ENDPOINT is not an HTTP or HTTPS address")?;
        fetch::proxy_variable()?;
        Ok(Self { agent: fetch::agent(timeout), endpoint, token: super::cache::token(), timeout })
    }

    pub fn entry(&self, model: &str, revision: &str, file: &str) -> Result<Entry> {
        let mut url = self.endpoint.clone();
        let base = self.endpoint.path().trim_end_matches('/');
        url.set_path(&format!("{base}/{model}/resolve/{revision}/{file}"));
        // The store that the hub sends large files from knows neither commit nor hash.
        let response =
            self.follow(&Method::HEAD, &url, self.timeout, |next| self.is_endpoint(next))?;
        let hexadecimal = |name| {
            let value = header(&response, name)?.trim_start_matches("W/").trim_matches('"');
            let is_valid = !value.is_empty() && value.bytes().all(|byte| byte.is_ascii_hexdigit());
            is_valid.then(|| value.to_owned())
        };
        let body_size = header(&response, "content-length").filter(|_| response.status() == 200);
        Ok(Entry {
            commit: hexadecimal("x-repo-commit").context("the server names no commit for it")?,
            hash: (hexadecimal("x-linked-etag").or_else(|| hexadecimal("etag")))
                .context("the server names no hash for it")?,
            size: header(&response, "x-linked-size")
                .or(body_size)
                .and_then(|size| size.parse().ok())
                .context("the server names no size for it")?,
            url,
        })
    }

    pub fn content(&self, entry: &Entry) -> Result<impl Read + use<>> {
        let timeout = self.timeout.max(TRANSFER_TIME);
        Ok(self.follow(&Method::GET, &entry.url, timeout, |_| true)?.into_body().into_reader())
    }

    fn is_endpoint(&self, url: &Url) -> bool {
        url.origin() == self.endpoint.origin()
    }

    /// Redirects are followed here, so that each request decides anew about the token.
    fn follow(
        &self,
        method: &Method,
        url: &Url,
        timeout: Duration,
        may_follow: impl Fn(&Url) -> bool,
    ) -> Result<Response<Body>> {
        let mut url = url.clone();
        for _ in 0..=MOST_REDIRECTS {
            let response = self.ask_until_served(method, &url, timeout)?;
            let status = response.status();
            match (status.as_u16(), header(&response, "location")) {
                (200, _) => return Ok(response),
                (300..=399, Some(location)) => {
                    url = url.join(location).context("the server redirects to no valid URL")?;
                    if !may_follow(&url) {
                        return Ok(response);
                    }
                }
                (401 | 403, _) => bail!(
                    "the hub answered {status}; check the name, or set HF_TOKEN for a private model"
                ),
                (404, _) => bail!("the hub has no such model, or the model lacks this file"),
                _ => bail!("the hub answered {status}"),
            }
        }
        bail!("the server redirects without end")
    }

    fn ask_until_served(
        &self,
        method: &Method,
        url: &Url,
        timeout: Duration,
    ) -> Result<Response<Body>> {
        for retry in 0..MOST_RETRIES {
            let response = self.ask(method, url, timeout)?;
            let asked = header(&response, "retry-after").and_then(|seconds| seconds.parse().ok());
            let wait = asked.map_or(FIRST_WAIT * 2_u32.pow(retry), Duration::from_secs);
            let may_pass = matches!(response.status().as_u16(), 408 | 429 | 500..=599);
            if !may_pass || asked.is_some() && wait > self.timeout {
                return Ok(response);
            }
            std::thread::sleep(wait);
        }
        self.ask(method, url, timeout)
    }

    pub fn describe(&self, error: ureq::Error) -> anyhow::Error {
        fetch::describe(error, self.timeout.as_secs())
    }

    fn ask(&self, method: &Method, url: &Url, timeout: Duration) -> Result<Response<Body>> {
        let mut request = Request::builder()
            .method(method)
            .uri(url.as_str())
            .header("accept-encoding", "identity");
        if let Some(token) = self.token.as_ref().filter(|_| self.is_endpoint(url)) {
            request = request.header("authorization", format!("Bearer {token}"));
        }
        let request = request.body(()).map_err(|_| anyhow!("HF_TOKEN or a URL is not valid"))?;
        let request = (self.agent.configure_request(request).max_redirects(0))
            .timeout_global(Some(timeout))
            .timeout_connect(Some(self.timeout))
            .timeout_per_read(Some(self.timeout));
        (self.agent.run(request.build()))
            .map_err(|error| self.describe(error))
            .with_context(|| format!("no answer from {}", url.host_str().unwrap_or_default()))
    }
}

fn header<'a>(response: &'a Response<Body>, name: &str) -> Option<&'a str> {
    response.headers().get(name)?.to_str().ok()
}
