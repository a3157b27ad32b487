//! Fetching a URL that was given as an argument. Nothing that a page refers to is fetched.

use std::io::{self, Read};
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use summarize::Format;
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, ResponseExt};
use url::Url;

use super::opened::Opened;

/// The most that one download may have, once it is decompressed.
const MAX_DOWNLOAD_BYTES: u64 = 256 << 20;
const TOO_LARGE: &str = "the download is over the limit of 256 MiB; save it to a file first";

pub fn get(url: &Url, timeout: Duration) -> Result<Opened> {
    let seconds = timeout.as_secs();
    #[allow(deprecated, reason = "the other provider is a large C library that runs at start-up")]
    let tls = TlsConfig::builder()
        .root_certs(RootCerts::PlatformVerifier)
        .unversioned_rustls_crypto_provider(Arc::new(rustls::crypto::ring::default_provider()));
    let agent: Agent = Agent::config_builder()
        .tls_config(tls.build())
        .user_agent(concat!("summarize/", env!("CARGO_PKG_VERSION")))
        .timeout_global(Some(timeout))
        .http_status_as_error(false)
        .build()
        .into();
    let response = agent.get(url.as_str()).call().map_err(|error| describe(error, seconds))?;
    if !response.status().is_success() {
        bail!("the server answered {}", response.status());
    }
    let body = response.body();
    if body.content_length().is_some_and(|length| length > MAX_DOWNLOAD_BYTES) {
        bail!(TOO_LARGE);
    }
    // Servers call much that they do not know plain text, Markdown above all.
    let by_path = Format::from_path(Path::new(response.get_uri().path()));
    let hint = match body.mime_type().and_then(Format::from_media_type) {
        Some(Format::Text) => {
            by_path.filter(|&format| format != Format::Html).or(Some(Format::Text))
        }
        by_type => by_type.or(by_path),
    };
    let encoding = body.charset().and_then(|label| label.trim_matches('"').parse().ok());
    let reader =
        Download { body: response.into_body().into_reader(), left: MAX_DOWNLOAD_BYTES, seconds };
    Ok(Opened { reader: Box::new(reader), size: None, hint, encoding })
}

fn describe(error: ureq::Error, seconds: u64) -> anyhow::Error {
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
