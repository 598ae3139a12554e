//! Names the shared library, so that a program records that name and not the path it was linked from.

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    match std::env::var("CARGO_CFG_TARGET_OS").as_deref() {
        Ok("linux" | "android") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-soname,liboutflank_c.so")
        }
        Ok("macos" | "ios") => {
            println!("cargo::rustc-link-arg-cdylib=-Wl,-install_name,@rpath/liboutflank_c.dylib");
        }
        _ => {}
    }
}
