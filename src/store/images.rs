//! Reads the pictures that are shown as backdrops.

use std::io::Cursor;

use image::{DynamicImage, ImageDecoder, ImageError, ImageFormat, ImageReader};

use crate::engine::problem::{Code, Problem, words};

/// A square of 8,192 pixels, which takes 256 MiB once it is decoded.
const MOST_PIXELS: u64 = 1 << 26;
/// Larger images are scaled down: every graphics card takes this size, and the stage is rarely wider.
const LONGEST_SIDE: u32 = 2048;
/// Art up to this size is meant to be seen as its pixels.
const LONGEST_SIDE_OF_PIXEL_ART: u32 = 640;

/// Whether the image is to be enlarged without smoothing.
pub fn is_pixel_art(width: u32, height: u32) -> bool {
    width.max(height) <= LONGEST_SIDE_OF_PIXEL_ART
}

/// Refuses an image that has too many pixels to be shown.
pub fn check_size(width: u32, height: u32) -> Result<(), Problem> {
    if u64::from(width) * u64::from(height) <= MOST_PIXELS {
        return Ok(());
    }
    let [width, height] = [width, height].map(|side| words::number(side as usize));
    Err(too_large(&format!(": {width} by {height} pixels")))
}

/// A PNG, at a size that can be shown.
pub fn decode_png(bytes: &[u8]) -> Result<DynamicImage, Problem> {
    decode(bytes, ImageFormat::Png)
}

/// A whole PNG as it is, and a JPEG or a WebP as a PNG.
pub fn to_png(bytes: Vec<u8>) -> Result<Vec<u8>, Problem> {
    let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg | ImageFormat::WebP)) = image::guess_format(&bytes) else {
        return Err(Problem::new(Code::WrongShape, "A backdrop must be a PNG, JPEG or WebP image."));
    };
    let image = decode(&bytes, format)?;
    if format == ImageFormat::Png {
        return Ok(bytes);
    }
    let mut png = Cursor::new(Vec::new());
    image.write_to(&mut png, ImageFormat::Png).map_err(|error| problem(&error, format))?;
    Ok(png.into_inner())
}

fn decode(bytes: &[u8], format: ImageFormat) -> Result<DynamicImage, Problem> {
    let failed = |error| problem(&error, format);
    let mut decoder = ImageReader::with_format(Cursor::new(bytes), format).into_decoder().map_err(failed)?;
    let (width, height) = decoder.dimensions();
    check_size(width, height)?;
    // A camera stores a photo as the sensor lay, with a note on how to turn it.
    let orientation = decoder.orientation().map_err(failed)?;
    let mut image = DynamicImage::from_decoder(decoder).map_err(failed)?;
    if width.max(height) > LONGEST_SIDE {
        image = image.thumbnail(LONGEST_SIDE, LONGEST_SIDE);
    }
    image.apply_orientation(orientation);
    Ok(image)
}

fn too_large(size: &str) -> Problem {
    let advice = format!("Scale it down: {} pixels across are plenty.", words::number(LONGEST_SIDE as usize));
    Problem::new(Code::TooLarge, format!("The image is too large{size}. {advice}"))
}

fn problem(error: &ImageError, format: ImageFormat) -> Problem {
    let name = match format {
        ImageFormat::Jpeg => "JPEG",
        ImageFormat::WebP => "WebP",
        _ => "PNG",
    };
    match error {
        ImageError::Limits(_) => too_large(""),
        _ => Problem::new(Code::ReadFailed, format!("It isn't a whole {name} image ({error}).")),
    }
}
