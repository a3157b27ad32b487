//! Fetching a URL that was given as an argument. Nothing that a page refers to is fetched.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Proxy, ResponseExt};
use url::Url;

use crate::input::unpack::inner_name;
use crate::{Format, Stream};

/// The most that one download may have, once it is decompressed.
const MAX_DOWNLOAD_BYTES: u64 = 256 << 20;
/// In the order in which the client looks at them.
const PROXY_VARIABLES: [&str; 6] =
    ["ALL_PROXY", "all_proxy", "HTTPS_PROXY", "https_proxy", "HTTP_PROXY", "http_proxy"];
const TOO_LARGE: &str = "the download is over the limit of 256 MiB; save it to a file first";

pub fn get(url: &Url, timeout: Duration) -> Result<Stream> {
    let (seconds, variable) = (timeout.as_secs(), proxy_variable()?);
    let agent = agent(timeout);
    let proxy = agent.config().proxy();
    let is_proxied =
        proxy.is_some_and(|proxy| url.as_str().parse().is_ok_and(|uri| !proxy.is_no_proxy(&uri)));
    let response =
        agent.get(url.as_str()).call().map_err(|error| match variable.filter(|_| is_proxied) {
            Some(variable) => {
                anyhow!("{}, through the proxy in {variable}", describe(error, seconds))
            }
            None => describe(error, seconds),
        })?;
    if !response.status().is_success() {
        bail!("the server answered {}", response.status());
    }
    let body = response.body();
    if body.content_length().is_some_and(|length| length > MAX_DOWNLOAD_BYTES) {
        bail!(TOO_LARGE);
    }
    // Servers call much that they do not know plain text, Markdown above all.
    let by_path = Format::from_path(inner_name(Path::new(response.get_uri().path())));
    let hint = match body.mime_type().and_then(Format::from_media_type) {
        Some(Format::Text) => {
            by_path.filter(|&format| format != Format::Html).or(Some(Format::Text))
        }
        by_type => by_type.or(by_path),
    };
    let encoding = body.charset().and_then(|label| label.trim_matches('"').parse().ok());
    let reader =
        Download { body: response.into_body().into_reader(), left: MAX_DOWNLOAD_BYTES, seconds };
    let mut stream = Stream::new(reader, None)?;
    stream.reader = Box::new(Download { body: stream.reader, left: MAX_DOWNLOAD_BYTES, seconds });
    (stream.hint, stream.encoding) = (hint, encoding);
    Ok(stream)
}

pub fn agent(timeout: Duration) -> Agent {
    #[allow(deprecated, reason = "the other provider is a large C library that runs at start-up")]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("summarize/", env!("CARGO_PKG_VERSION")))
        .timeout_global(Some(timeout))
        .http_status_as_error(false)
        .build()
        .into()
}

/// The variable that names the proxy. The client would pass over one that it cannot use, and
/// connect directly.
pub fn proxy_variable() -> Result<Option<&'static str>> {
    let value = |name| Some((name, std::env::var_os(name).filter(|value| !value.is_empty())?));
    let Some((name, value)) = PROXY_VARIABLES.into_iter().find_map(value) else { return Ok(None) };
    if value.to_str().is_none_or(|value| Proxy::new(value).is_err()) {
        bail!("{name} is not the address of an HTTP or SOCKS proxy");
    }
    Ok(Some(name))
}

pub fn describe(error: ureq::Error, seconds: u64) -> anyhow::Error {
    match error {
        ureq::Error::Timeout(_) => {
            anyhow!("timed out after {seconds} seconds; --timeout allows longer")
        }
        ureq::Error::Io(error) => error.into(),
        // The message would repeat the address, password and all.
        ureq::Error::BadUri(_) => anyhow!("not a valid URL"),
        error => anyhow!("{error}"),
    }
}

/// A body that fails once it is too long. The client's own limit counts before decompression.
struct Download<R> {
    body: R,
    left: u64,
    seconds: u64,
}

impl<R: Read> Read for Download<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self
            .body
            .read(buffer)
            .map_err(|error| io::Error::other(describe(error.into(), self.seconds).to_string()))?;
        self.left =
            self.left.checked_sub(length as u64).ok_or_else(|| io::Error::other(TOO_LARGE))?;
        Ok(length)
    }
}
