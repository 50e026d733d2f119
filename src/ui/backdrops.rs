//! Decodes images off the UI thread, and keeps the latest few as textures.

use egui::{ColorImage, Context, TextureFilter, TextureHandle, TextureOptions, Ui};

use super::design::{Icon, Palette, size, widgets};
use crate::engine::document::Limit;
use crate::engine::problem::Problem;
use crate::store::background::{Inbox, Wake, Worker};
use crate::store::project::Backdrop;
use crate::store::project::samples::Sample;
use crate::store::{disk, images};
use crate::workbench::OpenGame;

const MOST_TEXTURES: usize = 24;

#[derive(Clone, PartialEq, Eq)]
pub enum Source {
    File(Backdrop),
    Cover(&'static Sample),
}

#[derive(Clone)]
pub enum Picture {
    Loading,
    Ready(TextureHandle),
    Broken(String),
}

impl Picture {
    /// Width over height, for a room that may have no backdrop.
    pub fn aspect(picture: Option<&Self>) -> f32 {
        match picture {
            Some(Self::Ready(texture)) => texture.aspect_ratio(),
            _ => size::ASPECT,
        }
    }

    pub fn note_if_broken(&self, ui: &mut Ui, room_id: &str) {
        if let Self::Broken(cause) = self {
            let sentence = format!("The backdrop art/{room_id}.png can't be shown. {cause}");
            widgets::note(ui, Icon::ImageOff, Palette::of(ui).warning, &sentence);
        }
    }
}

pub struct Backdrops {
    /// The one used last comes last.
    pictures: Vec<(Source, Picture)>,
    decoded: Inbox<(Source, Picture)>,
    worker: Worker,
}

impl Backdrops {
    pub fn new(wake: Wake) -> Self {
        Self { pictures: Vec::new(), decoded: Inbox::new(wake), worker: Worker::detached("images") }
    }

    /// `None` for a room that has no backdrop.
    pub fn of_room(&mut self, ctx: &Context, game: &OpenGame, room_id: &str) -> Option<Picture> {
        let backdrop = game.art().backdrop(room_id)?;
        Some(self.get(ctx, Source::File(backdrop.clone())))
    }

    pub fn get(&mut self, ctx: &Context, source: Source) -> Picture {
        while let Some((done, picture)) = self.decoded.next() {
            if let Some((_, place)) = self.pictures.iter_mut().find(|(known, _)| *known == done) {
                *place = picture;
            }
        }
        let picture = match self.pictures.iter().position(|(known, _)| *known == source) {
            Some(index) => self.pictures.remove(index).1,
            None => {
                self.start_decoding(ctx.clone(), source.clone());
                Picture::Loading
            }
        };
        if self.pictures.len() >= MOST_TEXTURES {
            self.pictures.remove(0);
        }
        self.pictures.push((source, picture.clone()));
        picture
    }

    fn start_decoding(&self, ctx: Context, source: Source) {
        let post = self.decoded.poster();
        self.worker.run(move || {
            let picture = match decode(&source) {
                Ok((image, options)) => Picture::Ready(ctx.load_texture("backdrop", image, options)),
                Err(problem) => Picture::Broken(problem.message),
            };
            post.send((source, picture));
        });
    }
}

fn decode(source: &Source) -> Result<(ColorImage, TextureOptions), Problem> {
    let bytes = match source {
        Source::File(backdrop) => disk::read(&backdrop.path, Limit::BACKDROP)?,
        Source::Cover(sample) => sample.cover().unwrap_or_default().to_vec(),
    };
    let image = images::decode_png(&bytes)?;
    let is_sharp = images::is_pixel_art(image.width(), image.height());
    let magnification = if is_sharp { TextureFilter::Nearest } else { TextureFilter::Linear };
    let size = [image.width() as usize, image.height() as usize];
    let pixels = ColorImage::from_rgba_unmultiplied(size, &image.into_rgba8());
    Ok((pixels, TextureOptions { magnification, ..TextureOptions::LINEAR }))
}
