//! What the window has to be told on each system before it opens.

use eframe::EventLoopBuilderHook;

/// The system's own Quit ends the program without a word to it. With no such menu, Cmd+Q is a key like any other.
#[cfg(target_os = "macos")]
pub fn event_loop_options() -> Option<EventLoopBuilderHook> {
    use winit::platform::macos::EventLoopBuilderExtMacOS;
    Some(Box::new(|builder| {
        builder.with_default_menu(false);
    }))
}

/// Dropped files never reach a Wayland window, so X11 is used where the desktop offers that too.
#[cfg(target_os = "linux")]
pub fn event_loop_options() -> Option<EventLoopBuilderHook> {
    use winit::platform::x11::EventLoopBuilderExtX11;
    let socket = x11_socket(&std::env::var("DISPLAY").ok()?)?;
    if !socket.exists() {
        return None;
    }
    Some(Box::new(|builder| {
        builder.with_x11();
    }))
}

#[cfg(not(any(target_os = "macos", target_os = "linux")))]
pub fn event_loop_options() -> Option<EventLoopBuilderHook> {
    None
}

/// Where the X server of a local display such as `:1.0` listens. A window gets no second try, so a `DISPLAY` that is
/// left over from another session must not be believed.
#[cfg(target_os = "linux")]
fn x11_socket(display: &str) -> Option<std::path::PathBuf> {
    let number: u32 = display.strip_prefix(':')?.split('.').next()?.parse().ok()?;
    Some(format!("/tmp/.X11-unix/X{number}").into())
}

#[cfg(all(test, target_os = "linux"))]
mod tests {
    use super::*;

    #[test]
    fn only_a_local_x_server_is_preferred_to_wayland() {
        assert_eq!(x11_socket(":1.0"), Some("/tmp/.X11-unix/X1".into()));
        assert_eq!(["", ":", "localhost:10.0", "wayland-0"].map(x11_socket), [None, None, None, None]);
    }
}
