//! The manual's links, and its fenced shell and Python examples. Its Rust examples are doctests.

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use assert_cmd::Command;

use crate::support::{Desk, binary};

fn pages() -> impl Iterator<Item = (PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let files = [root, &root.join("docs")].map(|folder| fs::read_dir(folder).unwrap());
    let paths = files.into_iter().flatten().map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"));
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap()))
}

#[test]
fn every_link_leads_to_a_file_and_a_heading() {
    let mut links = 0;
    for (page, text) in pages() {
        // An SGF variation in an example looks like a link.
        let prose = String::from_iter(text.split("```").step_by(2));
        let prose = prose.replace("<img src=\"", "](").replace("\" alt=", ")");
        let targets = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for target in targets.filter(|target| !target.contains([':', ' ', '\n'])) {
            let (file, anchor) = target.split_once('#').unwrap_or((target, ""));
            let path = if file.is_empty() { page.clone() } else { page.with_file_name(file) };
            let bytes = fs::read(path).unwrap_or_else(|_| panic!("{page:?}: {target}"));
            let heading = format!("# {}\n", anchor.replace('-', " "));
            let text = String::from_utf8_lossy(&bytes).to_lowercase().replace('`', "");
            assert!(anchor.is_empty() || text.contains(&heading), "{page:?}: {target}");
            links += 1;
        }
    }
    assert!(links > 30);
}

#[test]
#[ignore = "needs sh and python3"]
fn the_examples_of_each_page_run_in_order_in_one_folder() {
    let mut paths = vec![Path::new(binary()).parent().unwrap().to_owned()];
    paths.extend(env::split_paths(&env::var_os("PATH").unwrap()));
    let mut examples = 0;
    for (_, text) in pages() {
        let desk = Desk::new();
        for block in text.split("```").skip(1).step_by(2) {
            let (language, code) = block.split_once('\n').unwrap();
            let [program, flag] = match language {
                "sh" => ["sh", "-ec"],
                "python" => ["python3", "-c"],
                _ => continue,
            };
            let mut command = Command::new(program);
            command.args([flag, code]).env("PATH", env::join_paths(&paths).unwrap());
            command.current_dir(desk.path()).timeout(Duration::from_secs(300));
            command.assert().success().stderr("");
            examples += 1;
        }
    }
    assert!(examples >= 15);
}
