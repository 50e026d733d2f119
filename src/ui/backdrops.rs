//! Decodes images off the UI thread, and keeps the latest few as textures.

use std::io::Cursor;

use egui::{ColorImage, Context, TextureHandle, TextureOptions, Ui};

use super::design::{Icon, Palette, widgets};
use crate::engine::document::Limit;
use crate::store::background::{Inbox, Wake, Worker};
use crate::store::disk;
use crate::store::project::Backdrop;
use crate::store::project::samples::Sample;

const MOST_TEXTURES: usize = 24;
/// Larger images are scaled down: every graphics card takes this size, and the stage is rarely wider.
const LONGEST_SIDE: u32 = 2048;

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

    pub fn get(&mut self, ctx: &Context, source: Source) -> Picture {
        while let Some((done, picture)) = self.decoded.next() {
            if let Some((_, place)) = self.pictures.iter_mut().find(|(known, _)| *known == done) {
                *place = picture;
            }
        }
        let entry = match self.pictures.iter().position(|(known, _)| *known == source) {
            Some(index) => self.pictures.remove(index),
            None => {
                let (ctx, post, wanted) = (ctx.clone(), self.decoded.poster(), source.clone());
                self.worker.run(move || {
                    let upload = |image| Picture::Ready(ctx.load_texture("backdrop", image, TextureOptions::LINEAR));
                    let picture = decode(&wanted).map_or_else(Picture::Broken, upload);
                    post.send((wanted, picture));
                });
                (source, Picture::Loading)
            }
        };
        if self.pictures.len() >= MOST_TEXTURES {
            self.pictures.remove(0);
        }
        let picture = entry.1.clone();
        self.pictures.push(entry);
        picture
    }
}

fn decode(source: &Source) -> Result<ColorImage, String> {
    let bytes = match source {
        Source::File(backdrop) => disk::read(&backdrop.path, Limit::BACKDROP).map_err(|problem| problem.message)?,
        Source::Cover(sample) => sample.cover().unwrap_or_default().to_vec(),
    };
    let reader = image::ImageReader::with_format(Cursor::new(bytes), image::ImageFormat::Png);
    let mut image = reader.decode().map_err(|error| format!("It isn't a whole PNG image ({error})."))?;
    if image.width().max(image.height()) > LONGEST_SIDE {
        image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    let size = [image.width() as usize, image.height() as usize];
    Ok(ColorImage::from_rgba_unmultiplied(size, &image.into_rgba8()))
}
