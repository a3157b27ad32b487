//! The highlighted text, the page and the graph. `tests/rendering.py` opens them for real.

use crate::harness::{Folder, SAMPLE, finish, pipe};

const OWLS: &str = "Owls\n\nRivers flood. Owls watch\nrivers \x1b[2J here. Owls hunt.";

#[test]
fn in_a_pipe_the_chosen_sentences_are_in_brackets() {
    let expected = "Owls\n\nRivers flood. [[Owls watch\nrivers \\u001b[2J here.]] Owls hunt.\n";
    assert_eq!(pipe(&["-f", "highlight", "-q", "watch"], OWLS).ok(), expected);
}

#[test]
fn colour_follows_the_environment() {
    let with = |variables: &[(&str, &str)]| {
        let folder = Folder::new();
        finish(
            folder.command(&["-f", "highlight", "-q", "hunt"]).envs(variables.iter().copied()),
            OWLS.as_bytes(),
        )
        .ok()
    };
    assert!(
        with(&[("CLICOLOR_FORCE", "1")])
            .ends_with("\\u001b[2J here. \x1b[1;33mOwls hunt.\x1b[0m\n")
    );
    assert!(with(&[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]).ends_with("[[Owls hunt.]]\n"));
}

#[test]
fn text_stays_text_in_a_page_and_a_graph() {
    let text = "Otters say \"</script><img src=x>\" \\ &amp; swim. Otters swim far. Bells ring. Bells ring.";
    let page = pipe(&["-f", "html", "--from", "text"], text).ok();
    assert!(
        page.matches("</script>").count() == 1
            && !page.contains("<img")
            && page.contains("&amp;amp;")
    );
    assert!(page.contains("repeats sentence 3"));
    let graph = pipe(&["-f", "dot", "--from", "text"], text).ok();
    assert!(
        graph.contains(r#"tooltip="Otters say \"</script><img src=x>\" \\ &amp;amp; swim.""#),
        "{graph}"
    );
    assert!(graph.contains("s2 -- s3 [cosine=1.0000") && graph.contains("class=duplicate"));
}

#[test]
fn several_pages_need_a_folder_or_a_merge() {
    let folder = Folder::new().with("a.txt", SAMPLE).with("b.txt", "Fog.");
    folder.run(&["-f", "html", "a.txt", "b.txt"]).fails(2, "--output-dir");
    assert!(folder.run(&["-f", "html", "--merge", "a.txt", "b.txt"]).ok().contains("Fog."));
}

#[test]
fn blank_text_has_pictures_too() {
    assert!(pipe(&["-f", "html"], "").ok().contains(" of 0 sentences"));
    assert!(pipe(&["-f", "dot"], "").ok().ends_with("}\n"));
}
