//! URLs, against a server of the test's own on loopback.

use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::thread::{self, JoinHandle};

use flate2::Compression;
use flate2::write::GzEncoder;

use crate::harness::{Folder, finish, packed_letters, pipe};

fn response(head: &str, body: &[u8]) -> Vec<u8> {
    [
        format!("HTTP/1.1 {head}\r\nContent-Length: {}\r\nConnection: close\r\n\r\n", body.len())
            .as_bytes(),
        body,
    ]
    .concat()
}

fn gzip(bytes: &[u8]) -> Vec<u8> {
    let mut encoder = GzEncoder::new(Vec::new(), Compression::fast());
    encoder.write_all(bytes).unwrap();
    encoder.finish().unwrap()
}

/// Answers one request with each response, and gives back the requests' first lines.
fn serve(responses: Vec<Vec<u8>>) -> (String, JoinHandle<Vec<String>>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap().to_string();
    let server = thread::spawn(move || {
        let answer = |response: Vec<u8>| {
            let mut stream = listener.accept().unwrap().0;
            let lines = BufReader::new(stream.try_clone().unwrap()).lines().map_while(Result::ok);
            let request = lines.take_while(|line| !line.is_empty()).collect::<Vec<_>>().remove(0);
            if response.is_empty() {
                // Say nothing until the client gives up.
                stream.read_to_end(&mut Vec::new()).ok();
            }
            stream.write_all(&response).ok();
            request
        };
        responses.into_iter().map(answer).collect()
    });
    (address, server)
}

#[test]
fn a_page_is_followed_unpacked_and_decoded() {
    let head = "200 OK\r\nContent-Type: TEXT/HTML; charset=windows-1252\r\nContent-Encoding: gzip";
    let page = gzip(b"Caf\xE9 <b>open</b>.<img src=/never>");
    let (address, server) =
        serve(vec![response("302 Found\r\nLocation: /new", b""), response(head, &page)]);
    let found = pipe(&[&format!("http://ana:secret@{address}/old"), "-f", "json"], "").json();
    assert_eq!(found["summary"], "Café open.");
    assert_eq!(found["source"], format!("http://{address}/old"));
    assert_eq!(server.join().unwrap(), ["GET /old HTTP/1.1", "GET /new HTTP/1.1"]);
}

#[test]
fn a_packed_download_is_unpacked_and_read_by_its_inner_name() {
    let (head, record) = ("200 OK\r\nContent-Type: application/gzip", br#"{"text": "Owls hunt."}"#);
    let (address, _) = serve(vec![
        response(head, &gzip(b"Oil it *weekly*.")),
        response("200 OK", &zstd::encode_all(&record[..], 0).unwrap()),
    ]);
    assert_eq!(pipe(&[&format!("http://{address}/a.md.gz")], "").ok(), "Oil it weekly.\n");
    assert_eq!(
        pipe(&[&format!("http://{address}/a.jsonl.zst")], "").json()["summary"],
        "Owls hunt."
    );
}

#[test]
fn the_limit_on_a_download_counts_its_unpacked_bytes() {
    let (address, _) = serve(vec![response("200 OK", &packed_letters(257))]);
    pipe(&[&format!("http://{address}/a.txt.zst")], "").fails(1, "over the limit of 256 MiB");
}

#[test]
fn a_failure_names_the_status_or_the_cause() {
    let failures = [
        (response("404 Not Found", b""), "404 Not Found"),
        (Vec::new(), "timed out after 1 s"),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 999999999\r\n\r\n".into(), "limit of 256 MiB"),
        (b"HTTP/1.1 200 OK\r\nContent-Length: 99\r\n\r\nCut".into(), "summarize: http://"),
    ];
    for (response, cause) in failures {
        pipe(&[&format!("http://{}/", serve(vec![response]).0), "--timeout", "1"], "")
            .fails(1, cause);
    }
}

#[test]
fn the_proxy_variables_are_honoured() {
    let (proxy, server) = serve(vec![response("200 OK\r\nContent-Type: text/plain", b"*Fog*.")]);
    let (origin, _) = serve(Vec::new());
    let run = finish(
        Folder::new()
            .command(&[&format!("http://{origin}/a.md")])
            .env("http_proxy", format!("http://{proxy}")),
        b"",
    );
    assert_eq!(run.ok(), "Fog.\n");
    assert!(server.join().unwrap()[0].contains(&origin));
}

#[test]
fn a_socks_proxy_is_spoken_to() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let proxy = format!("socks5://{}", listener.local_addr().unwrap());
    let server = thread::spawn(move || {
        let mut version = [0];
        listener.accept().unwrap().0.read_exact(&mut version).unwrap();
        version
    });
    let url = format!("http://{}/", serve(Vec::new()).0);
    finish(Folder::new().command(&[&url]).env("ALL_PROXY", proxy), b"").fails(1, "in ALL_PROXY");
    assert_eq!(server.join().unwrap(), [5]);
}
