//! Tells somebody who has no terminal why there is no window.

use std::io::IsTerminal;
use std::panic::{self, UnwindSafe};

use rfd::{MessageDialog, MessageLevel};

use crate::workbench::work::panic_cause;

/// Runs the window, and shows its failure in a message box too if nobody would see it printed.
pub fn with_message_box(window: impl FnOnce() -> Result<(), String> + UnwindSafe) -> Result<(), String> {
    let has_desktop = cfg!(any(windows, target_os = "macos"))
        || ["DISPLAY", "WAYLAND_DISPLAY"].into_iter().any(|name| std::env::var_os(name).is_some());
    if std::io::stderr().is_terminal() || !has_desktop { window() } else { telling(window, show_box) }
}

/// A missing system library makes winit panic, so that is told as well.
fn telling(window: impl FnOnce() -> Result<(), String> + UnwindSafe, tell: impl FnOnce(&str)) -> Result<(), String> {
    match panic::catch_unwind(window) {
        Ok(outcome) => outcome.inspect_err(|cause| tell(cause)),
        Err(panic) => {
            tell(&format!("The window has stopped: {}", panic_cause(&*panic)));
            panic::resume_unwind(panic)
        }
    }
}

fn show_box(message: &str) {
    MessageDialog::new().set_level(MessageLevel::Error).set_title("Sceneproof").set_description(message).show();
}

#[cfg(test)]
mod tests {
    use std::sync::Mutex;

    use super::*;

    #[test]
    fn a_failure_and_a_panic_are_told_and_passed_on() {
        let told = Mutex::new(Vec::new());
        let tell = |message: &str| told.lock().unwrap().push(message.to_owned());
        assert_eq!(telling(|| Ok(()), tell), Ok(()));
        assert_eq!(telling(|| Err("No OpenGL.".to_owned()), tell), Err("No OpenGL.".to_owned()));
        assert!(panic::catch_unwind(|| telling(|| panic!("no keyboard library"), tell)).is_err());
        assert_eq!(*told.lock().unwrap(), ["No OpenGL.", "The window has stopped: no keyboard library"]);
    }
}
