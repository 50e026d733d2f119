use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::engine::document::{self, Document};
use crate::store::documents;
use crate::store::project::Home;

pub const SMALLEST_WINDOW: [f32; 2] = [640.0, 400.0];
const ZOOM_STEP: f32 = 0.1;
const ZOOM_RANGE: std::ops::RangeInclusive<f32> = 0.6..=3.0;

/// How the user left the window.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Settings {
    version: u32,
    pub window_size: [f32; 2],
    pub maximized: bool,
    pub theme: Theme,
    pub zoom: f32,
    pub designer_view: bool,
    pub timeline_panel: bool,
    pub state_panel: bool,
    /// Whether the state tables also list what is off, unused or unvisited.
    pub whole_state: bool,
    /// The width or height of each resizable panel, by name.
    pub panels: BTreeMap<String, f32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Theme {
    System,
    Dark,
    Light,
}

/// Those without a value switch something on or off.
#[derive(Clone, Copy, Debug)]
pub enum SettingChange {
    DesignerView,
    TimelinePanel,
    StatePanel,
    Theme(Theme),
    ZoomIn,
    ZoomOut,
    ResetZoom,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            version: Self::VERSION,
            window_size: [1360.0, 820.0],
            maximized: false,
            theme: Theme::System,
            zoom: 1.0,
            designer_view: false,
            timeline_panel: true,
            state_panel: true,
            whole_state: false,
            panels: BTreeMap::new(),
        }
    }
}

document::versioned!(Settings);

impl Settings {
    /// A file that can't be read, or has absurd numbers, must still give a usable window.
    pub fn load(home: &Home) -> Self {
        let mut settings: Self = documents::load(&home.window_settings()).ok().flatten().unwrap_or_default();
        settings.zoom = settings.zoom.clamp(*ZOOM_RANGE.start(), *ZOOM_RANGE.end());
        settings.window_size = [0, 1].map(|axis| settings.window_size[axis].clamp(SMALLEST_WINDOW[axis], 8192.0));
        settings
    }

    /// Failing to remember a panel's width isn't worth interrupting anyone for.
    pub fn store(&self, home: &Home) {
        documents::store(&home.window_settings(), self).ok();
    }

    pub fn change(&mut self, change: SettingChange) {
        match change {
            SettingChange::DesignerView => self.designer_view = !self.designer_view,
            SettingChange::TimelinePanel => self.timeline_panel = !self.timeline_panel,
            SettingChange::StatePanel => self.state_panel = !self.state_panel,
            SettingChange::Theme(theme) => self.theme = theme,
            SettingChange::ZoomIn => self.set_zoom(self.zoom + ZOOM_STEP),
            SettingChange::ZoomOut => self.set_zoom(self.zoom - ZOOM_STEP),
            SettingChange::ResetZoom => self.set_zoom(1.0),
        }
    }

    fn set_zoom(&mut self, zoom: f32) {
        let in_whole_steps = (zoom / ZOOM_STEP).round() * ZOOM_STEP;
        self.zoom = in_whole_steps.clamp(*ZOOM_RANGE.start(), *ZOOM_RANGE.end());
    }

    pub fn apply(&self, ctx: &egui::Context) {
        ctx.set_zoom_factor(self.zoom);
        ctx.set_theme(match self.theme {
            Theme::System => egui::ThemePreference::System,
            Theme::Dark => egui::ThemePreference::Dark,
            Theme::Light => egui::ThemePreference::Light,
        });
    }
}
