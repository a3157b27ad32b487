//! Downloads, against a hub and a file store of the test's own on loopback.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::{Arc, Mutex};

use ring::digest::{SHA1_FOR_LEGACY_USE_ONLY, SHA256, digest};
use test_case::test_case;

use super::{LIKED, TEXT, tiny};
use crate::harness::{Folder, Run, finish};

const COMMIT: &str = "0123456789abcdef0123456789abcdef01234567";
const CACHED: &str = "home/hub/models--owner--tiny";

/// Headers that have the server go on sending after the body, or keep the connection open.
const ENDLESS: &str = "X-Endless: 1";
const STALLED: &str = "X-Stalled: 1";

struct Server {
    url: String,
    /// The head of each request, in lower case.
    requests: Arc<Mutex<Vec<String>>>,
}

/// `answer` maps a path to the head of a response and its body.
fn serve(answer: impl Fn(&str) -> (String, Vec<u8>) + Send + 'static) -> Server {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}", listener.local_addr().unwrap());
    let server = Server { url, requests: Arc::default() };
    let requests = server.requests.clone();
    std::thread::spawn(move || {
        for mut stream in listener.incoming().map(Result::unwrap) {
            let lines = BufReader::new(&stream).lines().map_while(Result::ok);
            let lines: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            requests.lock().unwrap().push(lines.join("\n").to_lowercase());
            let (head, body) = answer(lines[0].split(' ').nth(1).unwrap());
            write!(stream, "HTTP/1.1 {head}\r\nConnection: close\r\n\r\n").ok();
            if lines[0].starts_with("GET") {
                stream.write_all(&body).ok();
                while head.contains(ENDLESS) && stream.write_all(&[0; 1024]).is_ok() {}
                if head.contains(STALLED) {
                    std::io::copy(&mut stream, &mut std::io::sink()).ok();
                }
            }
        }
    });
    server
}

fn file(path: &str) -> Vec<u8> {
    tiny::files().into_iter().find(|(name, _)| path.ends_with(name)).unwrap().1
}

/// A hub that serves small files itself, and a store that serves the weights after `damage`.
fn hub_and_store(damage: fn(&mut Vec<u8>)) -> (Server, Server) {
    let store = serve(move |path| {
        let mut bytes = file(path);
        damage(&mut bytes);
        ("200 OK".into(), bytes)
    });
    (hub_before(&store), store)
}

fn hub_before(store: &Server) -> Server {
    let store_url = store.url.clone();
    serve(move |path| {
        let hash = |algorithm, bytes: &[u8]| -> String {
            digest(algorithm, bytes).as_ref().iter().map(|byte| format!("{byte:02x}")).collect()
        };
        let (bytes, commit) = (file(path), format!("X-Repo-Commit: {COMMIT}"));
        let size = bytes.len();
        if path.ends_with("safetensors") {
            let tag = hash(&SHA256, &bytes);
            let facts = format!("{commit}\r\nX-Linked-Etag: \"{tag}\"\r\nX-Linked-Size: {size}");
            (format!("302 Found\r\n{facts}\r\nLocation: {store_url}{path}"), Vec::new())
        } else if path.starts_with("/moved") {
            let blob = [format!("blob {size}\0").as_bytes(), &bytes].concat();
            let tag = hash(&SHA1_FOR_LEGACY_USE_ONLY, &blob);
            (format!("200 OK\r\n{commit}\r\nETag: \"{tag}\"\r\nContent-Length: {size}"), bytes)
        } else {
            (format!("307 Temporary Redirect\r\nLocation: /moved{path}"), Vec::new())
        }
    })
}

const IMPATIENT: (&str, &str) = ("IMPATIENT", "1");

fn ask(folder: &Folder, hub: &Server, variables: &[(&str, &str)]) -> Run {
    let timeout = if variables.contains(&IMPATIENT) { "1" } else { "120" };
    let mut command =
        folder.command(&["-n", "1", "-q", "bridge", "--model", "owner/tiny", "--timeout", timeout]);
    command.env("HF_ENDPOINT", &hub.url).env("HF_HOME", "home").envs(variables.iter().copied());
    finish(&mut command, TEXT.as_bytes())
}

#[test]
fn a_model_is_downloaded_once_and_only_the_hub_sees_the_token() {
    let (folder, (hub, store)) = (Folder::new(), hub_and_store(|_| {}));
    let first = ask(&folder, &hub, &[("HF_TOKEN", "hf_secret")]);
    assert!(first.out == LIKED && first.err.contains("downloading"), "{first:?}");
    let drain = |server: &Server| std::mem::take(&mut *server.requests.lock().unwrap());
    let (to_hub, to_store) = (drain(&hub), drain(&store));
    assert!(
        to_hub.iter().all(|head| head.contains("bearer hf_secret") && !head.contains("bridge"))
    );
    assert!(to_store.len() == 1 && !to_store[0].contains("hf_secret"));
    let cached = |path: &str| std::fs::read(folder.path(&format!("{CACHED}/{path}"))).unwrap();
    assert_eq!(cached("refs/main"), COMMIT.as_bytes());
    assert_eq!(cached(&format!("snapshots/{COMMIT}/config.json")), file("config.json"));

    assert_eq!(ask(&folder, &hub, &[]).ok(), LIKED);
    let elsewhere = [("HF_HOME", "other"), ("HF_HUB_CACHE", "home/hub"), ("HF_HUB_OFFLINE", "1")];
    assert_eq!(ask(&folder, &hub, &elsewhere).ok(), LIKED);
    ask(&Folder::new(), &hub, &elsewhere).fails(2, "HF_HUB_OFFLINE");
    assert!(drain(&hub).is_empty());
}

#[test_case(|bytes| bytes.truncate(100); "cut off")]
#[test_case(|bytes| *bytes.last_mut().unwrap() ^= 1; "altered")]
fn a_broken_download_leaves_nothing_and_the_next_one_completes(damage: fn(&mut Vec<u8>)) {
    let folder = Folder::new();
    ask(&folder, &hub_and_store(damage).0, &[]).fails(2, "model.safetensors: the download is");
    assert_eq!(folder.path(&format!("{CACHED}/blobs")).read_dir().unwrap().count(), 2);
    assert!(!folder.path(&format!("{CACHED}/refs/main")).exists());
    assert_eq!(ask(&folder, &hub_and_store(|_| {}).0, &[]).out, LIKED);
}

#[test_case("404 Not Found", "no such model")]
#[test_case("401 Unauthorized", "HF_TOKEN")]
#[test_case("302 Found\r\nLocation: /again", "without end")]
#[test_case("200 OK\r\nX-Repo-Commit: ../up\r\nETag: ab", "no commit")]
#[test_case("200 OK\r\nX-Repo-Commit: ab\r\nETag: ../up", "no hash")]
fn a_bad_answer_is_an_error_and_writes_nothing(head: &'static str, cause: &str) {
    let folder = Folder::new();
    ask(&folder, &serve(move |_| (head.into(), Vec::new())), &[]).fails(2, cause);
    assert!(!folder.path("home").exists());
}

#[test_case(STALLED, "timed out after 1 seconds", &[IMPATIENT])]
#[test_case(ENDLESS, "incomplete or damaged", &[])]
fn a_transfer_that_never_ends_is_stopped(
    header: &'static str,
    cause: &str,
    variables: &[(&str, &str)],
) {
    let store = serve(move |_| (format!("200 OK\r\n{header}"), vec![0; 9]));
    ask(&Folder::new(), &hub_before(&store), variables).fails(2, cause);
}

#[test]
fn a_busy_or_failing_server_is_asked_again() {
    let refusals = Mutex::new(vec!["429 Too Many Requests\r\nRetry-After: 0", "503 Unavailable"]);
    let store = serve(move |path| match refusals.lock().unwrap().pop() {
        Some(head) => (head.into(), Vec::new()),
        None => ("200 OK".into(), file(path)),
    });
    assert_eq!(ask(&Folder::new(), &hub_before(&store), &[]).out, LIKED);
    assert_eq!(store.requests.lock().unwrap().len(), 3);
}

#[test]
fn the_token_of_a_login_is_read_from_a_home_that_starts_with_a_tilde() {
    let (folder, (hub, _store)) =
        (Folder::new().with("user/hf/token", "hf_saved\n"), hub_and_store(|_| {}));
    let home = folder.path("user").display().to_string();
    assert_eq!(ask(&folder, &hub, &[("HOME", &home), ("HF_HOME", "~/hf")]).out, LIKED);
    assert!(hub.requests.lock().unwrap().iter().all(|head| head.contains("bearer hf_saved")));
    assert!(folder.path("user/hf/hub").is_dir() && !folder.path("~").exists());
}

#[test]
fn a_file_that_was_damaged_in_the_cache_is_fetched_again() {
    let (folder, (hub, store)) = (Folder::new(), hub_and_store(|_| {}));
    assert_eq!(ask(&folder, &hub, &[]).out, LIKED);
    let (weights, mut bytes) =
        (format!("{CACHED}/snapshots/{COMMIT}/model.safetensors"), file("model.safetensors"));
    *bytes.last_mut().unwrap() ^= 1;
    std::fs::write(folder.path(&weights), bytes).unwrap();
    assert_eq!(ask(&folder, &hub, &[]).out, LIKED);
    assert_eq!(std::fs::read(folder.path(&weights)).unwrap(), file("model.safetensors"));
    assert_eq!(store.requests.lock().unwrap().len(), 2);
}
