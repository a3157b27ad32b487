//! EPUB: the chapters, in the order of the spine.

use foldhash::{HashMap, HashSet};

use super::archive::{Archive, resolve};
use super::container::Input;
use super::html::{Chapter, Sheet};
use super::parts;
use super::xml::{self, Step};
use crate::document::{Aside, BlockKind, Document, DocumentBuilder};
use crate::support::error::{Error, Result};

/// Items may fall back on one another in a circle.
const LONGEST_FALLBACK_CHAIN: usize = 8;
/// Each sheet is consulted for each element of a chapter.
const MOST_SHEETS: usize = 16;
/// How the file names start of pages that are usually pictures, and so are no loss.
const FRONT_PAGES: [&str; 2] = ["cover", "titlepage"];

struct Item {
    path: String,
    is_page: bool,
    is_contents: bool,
    fallback: Option<String>,
}

/// What a book's package file says.
struct Package {
    title: String,
    /// The spine's pages, each once, without the table of contents.
    chapters: Vec<SpinePage>,
}

struct SpinePage {
    path: String,
    /// Whether it is read in its turn, and not only through links, as notes are.
    is_linear: bool,
}

pub(super) fn read(input: Input) -> Result<Document> {
    let mut archive = input.archive()?;
    let packages = xml::values(archive.read("META-INF/container.xml")?, "rootfile", "full-path")?;
    let package = packages.iter().find(|path| !path.is_empty());
    let package = package.ok_or_else(|| Error::damaged("it names no package"))?;
    let mut builder = DocumentBuilder::new();
    let Package { title, chapters } = Package::read(archive.read(package)?, package, &mut builder)?;
    // Fonts alone are often encrypted, in books that anyone can read.
    let encryption = archive.read_optional("META-INF/encryption.xml")?;
    let uris = xml::values(encryption, "CipherReference", "URI")?;
    let encrypted: HashSet<_> = uris.iter().map(|uri| resolve("", uri)).collect();
    if chapters.iter().any(|chapter| encrypted.contains(&chapter.path)) {
        return Err(Error::Encrypted("the book is encrypted (DRM)".into()));
    }
    let mut sheets = HashMap::default();
    let title_blocks = builder.block(BlockKind::Heading(1), &title).block_count();
    for SpinePage { path, is_linear } in chapters {
        let first_block = builder.block_count();
        let outcome = read_chapter(&path, &mut archive, &mut sheets, &mut builder);
        parts::note_failure(&format!("chapter {path}"), outcome, &mut builder)?;
        if !is_linear {
            builder.set_aside(first_block, Aside::Other);
        }
    }
    if title_blocks > 0 {
        builder.put_under_title();
    }
    let book = builder.finish();
    if book.blocks().len() == title_blocks && !book.omissions().is_empty() {
        return Err(parts::nothing_read(book.omissions()));
    }
    Ok(book)
}

fn read_chapter(
    path: &str,
    archive: &mut Archive,
    sheets: &mut HashMap<String, Sheet>,
    builder: &mut DocumentBuilder,
) -> Result<()> {
    if !archive.has(path) {
        return Err(Error::Unreadable("it is missing from the book".into()));
    }
    let chapter = Chapter::of_book(archive.read(path)?)?;
    let linked: Vec<_> =
        chapter.sheets().iter().take(MOST_SHEETS).map(|href| resolve(path, href)).collect();
    for path in &linked {
        if !sheets.contains_key(path) && archive.has(path) {
            let sheet = sheets.entry(path.clone()).or_default();
            // None of a sheet is printed, so a stray byte in a comment does no harm.
            sheet.add(&encoding_rs::UTF_8.decode(&archive.read(path)?).0);
        }
    }
    let linked: Vec<_> = linked.iter().filter_map(|path| sheets.get(path)).collect();
    let cause = chapter.read(&linked, builder).filter(|_| !is_front_page(path));
    cause.map_or(Ok(()), |cause| Err(Error::Unreadable(cause.into())))
}

fn is_front_page(path: &str) -> bool {
    let name = path.rsplit('/').next().unwrap_or(path).to_ascii_lowercase();
    FRONT_PAGES.iter().any(|front| name.starts_with(front))
}

impl Package {
    fn read(package: Vec<u8>, base: &str, builder: &mut DocumentBuilder) -> Result<Self> {
        let (mut title, mut is_in_title) = (String::new(), false);
        let (mut items, mut spine) = (HashMap::default(), Vec::new());
        let mut in_spine = HashSet::default();
        xml::walk(package, |step| match step {
            Step::Open("item", entry) => {
                let item = Item {
                    path: resolve(base, &entry.text("href")),
                    is_page: entry.get("media-type").is_none_or(|kind| kind.contains("html")),
                    is_contents: entry.text("properties").split(' ').any(|name| name == "nav"),
                    fallback: entry.get("fallback"),
                };
                items.extend(entry.get("id").map(|id| (id, item)));
            }
            Step::Open("itemref", entry) => {
                let id = entry.get("idref").filter(|id| in_spine.insert(id.clone()));
                spine.extend(id.map(|id| (id, entry.text("linear") != "no")));
            }
            // The first title is the main one.
            Step::Open("title", _) => is_in_title = title.trim().is_empty(),
            Step::Text(text) if is_in_title => title.push_str(text),
            Step::Close(_) => is_in_title = false,
            _ => {}
        })?;
        if spine.is_empty() {
            return Err(Error::damaged("its spine is empty"));
        }
        let (mut chapters, mut seen) = (Vec::new(), HashSet::default());
        for (id, is_linear) in spine {
            let listed = items.get(&id);
            let fallbacks =
                std::iter::successors(listed, |item| items.get(item.fallback.as_ref()?));
            match fallbacks.take(LONGEST_FALLBACK_CHAIN).find(|item| item.is_page).or(listed) {
                None => _ = builder.omit(format!("chapter {id:?}: the manifest lacks it")),
                Some(item) if item.is_contents || !seen.insert(&item.path) => {}
                Some(item) if item.is_page => {
                    chapters.push(SpinePage { path: item.path.clone(), is_linear })
                }
                Some(item) if !is_linear || is_front_page(&item.path) => {}
                Some(item) => _ = builder.omit(format!("chapter {}: it is not XHTML", item.path)),
            }
        }
        Ok(Self { title, chapters })
    }
}
