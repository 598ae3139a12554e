//! Which file uses which, read from the source text.

use std::collections::{BTreeMap, BTreeSet};

type Segments<'a> = Vec<&'a str>;

/// Each module's path, such as `cli::batch`, with the modules that define what it uses.
pub type Graph = BTreeMap<String, BTreeSet<String>>;

/// The paths in a file, without its comments and unit tests.
#[derive(Default)]
struct File<'a> {
    imports: Vec<Segments<'a>>,
    /// A re-export counts only if the file uses it too.
    used: Vec<Segments<'a>>,
}

impl<'a> File<'a> {
    fn new(text: &'a str) -> Self {
        let (mut file, mut mentioned) = (Self::default(), Vec::new());
        let mut rest = text.split("#[cfg(test)]\nmod tests {").next().unwrap();
        while let Some(line) = rest.split_inclusive('\n').next() {
            let visibility = line.trim_start().strip_prefix("pub");
            let item = visibility
                .and_then(|it| it.split_once(if it.starts_with('(') { ") " } else { " " }));
            let item = item.map_or(line.trim_start(), |(_, item)| item);
            let mut length = line.len();
            if item.starts_with("use ") {
                length = rest.find(';').unwrap();
                let imports = paths(&rest[line.len() - item.len() + "use ".len()..length]);
                file.used.extend(imports.iter().filter(|_| visibility.is_none()).cloned());
                file.imports.extend(imports);
            } else if !item.starts_with("mod ") {
                mentioned.extend(paths(item.split("//").next().unwrap()));
            }
            rest = &rest[length..];
        }
        mentioned.retain(|path| path.len() > 1 || file.import(path[0]).is_some());
        file.used.extend(mentioned);
        file
    }

    fn import(&self, name: &str) -> Option<&Segments<'a>> {
        self.imports.iter().find(|path| path.last() == Some(&name) && path[0] != name)
    }
}

/// Every word and path in some code. `a::{b, c}` gives `a::b` and `a::c`.
fn paths(code: &str) -> Vec<Segments<'_>> {
    let ends_path = |c: char| !c.is_alphanumeric() && c != '_' && c != ':';
    let (mut found, mut groups) = (Vec::new(), Vec::<Segments>::new());
    for piece in code.split_inclusive(ends_path) {
        let text = piece.trim_end_matches(ends_path);
        let mut path = groups.last().cloned().unwrap_or_default();
        path.extend(text.split("::").filter(|it| !["", "self"].contains(it)));
        if piece.ends_with("::{") {
            groups.push(path);
        } else if !text.is_empty() && !path.is_empty() {
            found.push(path);
        }
        if piece.ends_with('}') {
            groups.pop();
        }
    }
    found
}

/// The module that defines what a path names, through any re-exports.
fn resolve<'a>(
    files: &BTreeMap<Segments<'a>, File<'a>>,
    mut module: Segments<'a>,
    path: &[&'a str],
) -> Segments<'a> {
    let Some((&name, rest)) = path.split_first() else { return module };
    match name {
        "crate" => module.clear(),
        "super" => _ = module.pop(),
        _ if files.contains_key(&[&module[..], &[name]].concat()) => module.push(name),
        _ => {
            let Some(import) = files[&module].import(name) else { return module };
            return resolve(files, module, &[import, rest].concat());
        }
    }
    resolve(files, module, rest)
}

/// `source` has each file's path below `src`, and its text.
pub fn graph<'a>(source: impl Iterator<Item = (&'a str, &'a str)>) -> Graph {
    let parse = |(name, text): (&'a str, &'a str)| {
        let module = name.strip_suffix(".rs")?.split('/').filter(|it| !["mod", "lib"].contains(it));
        Some((module.collect(), File::new(text)))
    };
    let files: BTreeMap<Segments, _> = source.filter_map(parse).collect();
    let edges = files.iter().map(|(module, file)| {
        let used = file.used.iter().map(|path| resolve(&files, module.clone(), path));
        (module.join("::"), used.filter(|it| it != module).map(|it| it.join("::")).collect())
    });
    edges.collect()
}

/// One circle of a graph, as `a -> b -> a`.
pub fn circle(mut graph: Graph) -> Option<String> {
    // Once the modules that lead nowhere are gone, every walk comes back on itself.
    loop {
        let left: BTreeSet<_> = graph.keys().cloned().collect();
        graph.values_mut().for_each(|used| used.retain(|it| left.contains(it)));
        graph.retain(|_, used| !used.is_empty());
        if graph.len() == left.len() {
            break;
        }
    }
    let mut walk = vec![graph.keys().next()?.as_str()];
    loop {
        let next = graph[walk[walk.len() - 1]].first()?.as_str();
        let start = walk.iter().position(|&it| it == next);
        walk.push(next);
        if let Some(start) = start {
            return Some(walk[start..].join(" -> "));
        }
    }
}
