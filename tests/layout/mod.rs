//! Imports point one way, as `docs/architecture.md` draws them.

mod imports;

use std::fs;
use std::path::{Path, PathBuf};

/// Each module, with the modules that it may use besides those of [`BASE`].
const MODULES: &[(&str, &[&str])] = &[
    ("eval", &[]),
    ("search", &["eval"]),
    ("book", &[]),
    ("engine", &["search", "eval", "book"]),
    ("clock", &["engine"]),
    ("protocol", &["clock", "engine", "book"]),
    ("session", &["coach", "review", "explorer", "clock", "engine", "book"]),
    ("server", &["session", "engine", "page"]),
    ("page", &[]),
    ("explorer", &[]),
    ("review", &["engine", "book"]),
    ("coach", &["review", "explorer", "engine", "book"]),
    ("train", &["search", "eval"]),
    ("arena", &["book"]),
];
/// Each may use those before it, and any module may use them all.
const BASE: [&str; 7] = ["parameters", "system", "storage", "lines", "board", "game", "notation"];
/// They may use any module.
const TOP: [&str; 4] = ["cli", "fuzzing", "lib", "main"];
/// Each defines a type, `Board` or `Engine`, that its own files both use and are used by.
const HUBS: [&str; 2] = ["board", "engine"];

fn files(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.to_owned()],
    }
}

fn may_use(module: &str) -> Vec<&'static str> {
    match BASE.iter().position(|&name| name == module) {
        Some(place) => BASE[..place].to_vec(),
        None => {
            let (_, others) = MODULES.iter().find(|(name, _)| *name == module).expect(module);
            [&BASE, *others].concat()
        }
    }
}

#[test]
fn each_module_uses_only_those_below_it() {
    let mut imports = 0;
    for entry in fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/src")).unwrap() {
        let path = entry.unwrap().path();
        let module = path.file_stem().unwrap().to_str().unwrap();
        for file in files(&path).into_iter().filter(|_| !TOP.contains(&module)) {
            let text = fs::read_to_string(&file).unwrap();
            let code = text.lines().filter(|line| !line.trim_start().starts_with("//"));
            for after in code.flat_map(|line| line.split("crate::").skip(1)) {
                let used = after.split(|c: char| !c.is_alphanumeric()).next().unwrap();
                assert!(used == module || may_use(module).contains(&used), "{file:?} uses {after}");
                imports += 1;
            }
        }
    }
    assert!(imports > 100);
}

fn import_graph(folder: &str) -> imports::Graph {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    let read = |file: PathBuf| {
        let name = file.strip_prefix(&root).unwrap().to_str().unwrap().replace('\\', "/");
        (name, fs::read_to_string(file).unwrap())
    };
    let source: Vec<_> = files(&root).into_iter().map(read).collect();
    imports::graph(source.iter().map(|(name, text)| (&name[..], &text[..])))
}

#[test]
fn no_file_imports_one_that_leads_back_to_it() {
    let mut graph = import_graph("src");
    assert!(graph.values().flatten().count() > 1000);
    for (module, used) in &mut graph {
        used.retain(|it| !(HUBS.contains(&it.as_str()) && module.starts_with(it)));
    }
    assert_eq!(imports::circle(graph), None);
}

#[test]
fn nor_does_a_file_of_the_bindings() {
    for folder in ["bindings/python/src", "bindings/c/src"] {
        let graph = import_graph(folder);
        assert!(graph.values().flatten().count() > 2, "{folder}");
        assert_eq!(imports::circle(graph), None, "{folder}");
    }
}

#[test]
fn a_circle_is_found_however_its_imports_are_written() {
    let circle = |first: &'static str| {
        let parent = "mod a;\nmod b;\npub use b::B;\npub struct Own(a::A);";
        let source = [
            ("lib.rs", "mod m;"),
            ("m/mod.rs", parent),
            ("m/a.rs", first),
            ("m/b/mod.rs", "use super::a::A;\npub struct B(A);"),
        ];
        imports::circle(imports::graph(source.into_iter()))
    };
    for import in [
        "use super::b::B;",
        "use super::B;",
        "use crate::m::{\n    b::{self},\n};",
        "fn new() -> super::b::B {}",
    ] {
        assert_eq!(circle(import).as_deref(), Some("m::a -> m::b -> m::a"), "{import}");
    }
    assert_eq!(circle("use super::Own;").as_deref(), Some("m -> m::a -> m"));
    assert_eq!(circle("// use super::B;\npub(in crate::m) struct A;"), None);
}

#[test]
fn the_core_reaches_the_operating_system_only_through_system() {
    // WebAssembly compiles most of these, and fails only when they are called.
    let direct = [
        "std::thread",
        "time::Instant",
        "Instant}",
        "SystemTime",
        "memmap2",
        "rand::random",
        "rand::rng",
    ];
    let source = Path::new(env!("CARGO_MANIFEST_DIR")).join("src");
    let core = [
        "board", "game", "notation", "eval", "search", "book", "engine", "review", "explorer",
        "coach", "session",
    ];
    for file in core.into_iter().flat_map(|module| files(&source.join(module))) {
        let text = fs::read_to_string(&file).unwrap();
        let mut lines = text.lines().filter(|line| !line.contains("crate::system"));
        assert_eq!(lines.find(|line| direct.iter().any(|it| line.contains(it))), None, "{file:?}");
    }
}
