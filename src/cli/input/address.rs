//! A URL that was given as an argument. Its password must reach neither output nor another host.

use anyhow::{Result, anyhow, ensure};
use url::{Host, Url};

pub struct Address<'a> {
    typed: &'a str,
    scheme: &'a str,
}

impl<'a> Address<'a> {
    /// The address that an argument is, if it starts as one does.
    pub fn new(typed: &'a str) -> Option<Self> {
        let (scheme, _) = typed.split_once(':').filter(|(_, rest)| rest.starts_with("//"))?;
        let is_web = scheme.eq_ignore_ascii_case("http") || scheme.eq_ignore_ascii_case("https");
        is_web.then_some(Self { typed, scheme })
    }

    pub fn url(&self) -> Result<Url> {
        const REMEDY: &str =
            "in a password write / ? # @ as %2F %3F %23 %40, and elsewhere @ as %40";
        let remedy = if self.typed.contains('@') { format!("; {REMEDY}") } else { String::new() };
        let url =
            Url::parse(self.typed).map_err(|cause| anyhow!("not a valid URL: {cause}{remedy}"))?;
        ensure!(!self.may_have_torn_password(&url), "the URL's host is ambiguous{remedy}");
        Ok(url)
    }

    /// The address without a user name or password.
    pub fn name(&self) -> String {
        let Some((_, after_credentials)) = self.typed.rsplit_once('@') else {
            return self.typed.into();
        };
        match self.url() {
            Ok(url) if !has_credentials(&url) => self.typed.into(),
            Ok(mut url) => {
                // These fail only for a URL without a host.
                let _ = (url.set_username(""), url.set_password(None));
                url.into()
            }
            Err(_) => format!("{}://{after_credentials}", self.scheme),
        }
    }

    /// `user:12/34@host` is a valid URL too, of the host `user` and the port 12.
    fn may_have_torn_password(&self, url: &Url) -> bool {
        let rest = &url[url::Position::BeforePath..];
        let is_surely_host = !has_credentials(url)
            && matches!(
                url.host(),
                Some(Host::Ipv4(_) | Host::Ipv6(_) | Host::Domain("localhost"))
            );
        let authority = self.typed.split(['/', '\\', '?', '#']).nth(2).unwrap_or_default();
        // A path such as `/@name` is common, and no host follows its `@`.
        let has_later_host = rest.replace("/@", "").contains('@');
        authority.contains(':') && has_later_host && !is_surely_host
    }
}

fn has_credentials(url: &Url) -> bool {
    !url.username().is_empty() || url.password().is_some()
}
