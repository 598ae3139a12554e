//! The board as one file that loads nothing: its modules stand in an import map, as `data:` URLs.

use data_encoding::BASE64;
use include_dir::{Dir, File, include_dir};
use serde_json::{Map, Value, json};

static SOURCE: Dir = include_dir!("$CARGO_MANIFEST_DIR/web/src");

/// The Content Security Policy: only the page's own scripts run, and they reach only its server.
const POLICY: &str = "default-src 'none'; script-src data:; style-src 'unsafe-inline'; \
                      img-src data:; connect-src 'self'; base-uri 'none'; form-action 'none'";

/// The page that runs a module and holds no data.
pub(crate) fn served(entry: &str) -> String {
    head() + &foot(entry)
}

/// The page up to the place for data.
pub(crate) fn head() -> String {
    let styles: String = files(&SOURCE, "css").into_iter().map(text).collect();
    let icon = BASE64.encode(SOURCE.get_file("icon.svg").expect("there is an icon").contents());
    // An import map must be inline, which the policy forbids, so the policy comes after it.
    format!(
        "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n\
         <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
         <title>outflank</title>\n\
         <link rel=\"icon\" href=\"data:image/svg+xml;base64,{icon}\">\n\
         <script type=\"importmap\">{}</script>\n\
         <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
         <style>\n{styles}</style>\n\
         <body>\n<noscript>The board needs JavaScript.</noscript>\n",
        import_map()
    )
}

/// The rest of the page, which runs a module of `web/src`.
pub(crate) fn foot(entry: &str) -> String {
    let start = script_url(&format!("import \"{entry}\";"));
    format!("<script type=\"module\" src=\"{start}\"></script>\n</html>\n")
}

/// An element that holds JSON. No text in it can end the element.
pub(crate) fn data(class: &str, json: &Value) -> String {
    let json = json.to_string().replace('<', "\\u003c");
    format!("<script type=\"application/json\" class=\"{class}\">{json}</script>\n")
}

/// A `data:` URL has no folder, so each module goes by its file's name, which must be unique.
fn import_map() -> Value {
    let modules = files(&SOURCE, "js").into_iter().map(|file| {
        let name = file.path().file_name().expect("a file has a name").to_string_lossy();
        (name.into_owned(), script_url(&with_bare_imports(text(file))).into())
    });
    json!({ "imports": modules.collect::<Map<_, _>>() })
}

fn with_bare_imports(module: &str) -> String {
    let bare = |line: &str| match line.split_once(" from \".").zip(line.rsplit_once('/')) {
        Some(((names, _), (_, file))) if file.trim_end().ends_with(".js\";") => {
            format!("{names} from \"{file}")
        }
        _ => line.to_owned(),
    };
    module.split_inclusive('\n').map(bare).collect()
}

fn script_url(code: &str) -> String {
    format!("data:text/javascript;base64,{}", BASE64.encode(code.as_bytes()))
}

/// The files of a kind, in the order of their paths.
fn files(folder: &'static Dir, extension: &str) -> Vec<&'static File<'static>> {
    let own =
        folder.files().filter(|file| file.path().extension().is_some_and(|it| it == extension));
    own.chain(folder.dirs().flat_map(|inner| files(inner, extension))).collect()
}

fn text(file: &'static File) -> &'static str {
    file.contents_utf8().expect("the source is UTF-8")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_module_has_a_name_of_its_own_and_imports_only_those() {
        let (modules, map) = (files(&SOURCE, "js"), import_map());
        assert_eq!(map["imports"].as_object().unwrap().len(), modules.len());
        let mut imports = 0;
        for module in modules.into_iter().map(|file| with_bare_imports(text(file))) {
            for line in module.lines().filter(|line| line.ends_with(".js\";")) {
                let name = line.split('"').nth(1).unwrap();
                assert!(map["imports"][name].is_string(), "{line}");
                imports += 1;
            }
        }
        assert!(imports > 50);
    }
}
