//! Imports point one way, as `docs/architecture.md` draws them.

use std::collections::HashMap;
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
    ("server", &["session", "engine"]),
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

#[test]
fn no_file_imports_a_sibling_that_leads_back_to_it() {
    let siblings = |file: &PathBuf| -> Vec<PathBuf> {
        let text = fs::read_to_string(file).unwrap();
        let paths = text.lines().filter_map(|line| line.strip_prefix("use super::"));
        let names = paths.filter_map(|path| path.split([':', ';']).next());
        names
            .map(|name| file.with_file_name(format!("{name}.rs")))
            .filter(|it| it.exists())
            .collect()
    };
    let source = files(&Path::new(env!("CARGO_MANIFEST_DIR")).join("src"));
    let mut imports: HashMap<_, _> = source.iter().map(|file| (file, siblings(file))).collect();
    assert!(imports.values().flatten().count() > 100);
    // Files that import nothing that is left are taken away. Only circles can remain.
    while let Some((&file, _)) =
        imports.iter().find(|(_, used)| used.iter().all(|it| !imports.contains_key(it)))
    {
        imports.remove(file);
    }
    assert!(imports.is_empty(), "{:?}", imports.keys());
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
