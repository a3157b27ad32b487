//! The frame of a self-contained web page.

use crate::cli::terminal::escape_line;

const STYLE: &str = include_str!("assets/page.css");
/// Even if text did become markup, the page could make no request.
const POLICY: &str =
    "default-src 'none'; style-src 'unsafe-inline'; script-src 'unsafe-inline'; img-src data:";

/// Text that stays text, in an element or in a quoted attribute.
pub fn escape(text: &str) -> String {
    html_escape::encode_quoted_attribute(&escape_line(text)).into_owned()
}

/// A page around `body`, which is markup.
pub fn wrap(title: &str, body: &str) -> String {
    let title = escape(title);
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <link rel=\"icon\" href=\"data:,\">\n<title>{title}</title>\n<style>\n{STYLE}</style>\n</head>\n\
         <body>\n<main>\n<h1>{title}</h1>\n{body}</main>\n</body>\n</html>\n"
    )
}
