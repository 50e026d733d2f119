//! Gives the Windows program its icon and its version.

fn main() {
    println!("cargo::rerun-if-changed=assets/icon.ico");
    #[cfg(windows)]
    add_windows_resources();
}

#[cfg(windows)]
fn add_windows_resources() {
    // Windows also builds for the web.
    if std::env::var_os("CARGO_CFG_WINDOWS").is_none() {
        return;
    }
    let mut resources = winresource::WindowsResource::new();
    resources.set_icon("assets/icon.ico").set("ProductName", "Sceneproof").set("FileDescription", "Sceneproof");
    // The resource compiler comes with the Windows SDK. Without it, a plain icon is better than no program.
    if let Err(error) = resources.compile_for("sceneproof") {
        println!("cargo::warning=The program gets no icon: {error}");
    }
}
