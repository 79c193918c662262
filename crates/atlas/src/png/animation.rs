//! Composing the frames of an animated PNG, each of which holds only the part that changes.

use std::io::{BufRead, Seek};

use png::{BitDepth, BlendOp, DisposeOp, FrameControl};
use runtime::{Grid, Point, Rect, Size};

use super::rgba_reader::RgbaReader;
use crate::color::{ALPHA, CLEAR, OPAQUE, Rgba};
use crate::picture::error::BadPicture;
use crate::picture::{MAX_PIXELS, Picture};

pub(super) fn is_animated(info: &png::Info) -> bool {
    frame_count(info) > 1
}

fn frame_count(info: &png::Info) -> u64 {
    match info.animation_control {
        Some(control) => control.num_frames.into(),
        None => 1,
    }
}

/// Decodes every frame, each composed to the full size of the picture.
pub(super) fn decode_animation(
    mut reader: RgbaReader<impl BufRead + Seek>,
    size: Size,
) -> Result<Picture, BadPicture> {
    let count = frame_count(reader.info());
    if Rect::at(Point::default(), size).area() * count > MAX_PIXELS {
        return Err(BadPicture::past_limit(format!(
            "the frames of this file pass the limit of {MAX_PIXELS} pixels"
        )));
    }
    if reader.info().bit_depth == BitDepth::Sixteen {
        return Err(BadPicture::new("it is animated and has 16-bit channels"));
    }
    if reader.info().frame_control.is_none() {
        // The first image is only for programs that cannot animate.
        reader.next_frame()?;
    }

    let mut frames = Vec::new();
    let mut durations = Vec::new();
    let mut canvas = Grid::new(size, CLEAR);
    for _ in 0..count {
        let part = reader.next_frame()?;
        let Some(control) = reader.info().frame_control else {
            return Err(BadPicture::new("it has no frames"));
        };
        let corner = Point::new(control.x_offset as i32, control.y_offset as i32);
        let area = Rect::at(corner, part.size());
        let before = canvas.clone();
        for (point, color) in area.cells().zip(part.values()) {
            canvas[point] = match control.blend_op {
                BlendOp::Source => *color,
                BlendOp::Over => over(*color, canvas[point]),
            };
        }
        frames.push(canvas.clone());
        durations.push(milliseconds(&control));

        match control.dispose_op {
            DisposeOp::None => {}
            DisposeOp::Background => canvas.fill(area, CLEAR),
            DisposeOp::Previous => canvas = before,
        }
    }
    Ok(Picture::new(frames, durations))
}

/// How long a frame lasts, to the nearest millisecond and at least one.
fn milliseconds(control: &FrameControl) -> u32 {
    // In the APNG format, a denominator of 0 means hundredths of a second.
    let per_second = match control.delay_den {
        0 => 100,
        denominator => u32::from(denominator),
    };
    ((u32::from(control.delay_num) * 1000 + per_second / 2) / per_second).max(1)
}

/// Alpha compositing, rounded down. IEEE 754 specifies the result of each of these float operations exactly,
/// so every machine gets the same pixels.
fn over(top: Rgba, below: Rgba) -> Rgba {
    match top[ALPHA] {
        0 => return below,
        OPAQUE => return top,
        _ => {}
    }
    let top = top.map(|value| f32::from(value) / 255.0);
    let below = below.map(|value| f32::from(value) / 255.0);
    let alpha = below[ALPHA] + top[ALPHA] - below[ALPHA] * top[ALPHA];
    let mix = |channel: usize| {
        (top[channel] * top[ALPHA] + below[channel] * below[ALPHA] * (1.0 - top[ALPHA])) / alpha
    };
    [mix(0), mix(1), mix(2), alpha].map(|value| (255.0 * value) as u8)
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use super::*;

    const RED: Rgba = [255, 0, 0, 255];
    const BLUE: Rgba = [0, 0, 255, 255];

    /// The frames of a picture two pixels wide. The first is red, the second has `color` on its right pixel, and the
    /// third draws nothing.
    fn frames(color: Rgba, blend: BlendOp, dispose: DisposeOp) -> Vec<Vec<Rgba>> {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 2, 1);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_animated(3, 0).unwrap();
        let mut writer = encoder.write_header().unwrap();
        writer.write_image_data([RED, RED].as_flattened()).unwrap();
        writer.set_frame_dimension(1, 1).unwrap();
        writer.set_frame_position(1, 0).unwrap();
        writer.set_blend_op(blend).unwrap();
        writer.set_dispose_op(dispose).unwrap();
        writer.write_image_data(&color).unwrap();
        writer.set_blend_op(BlendOp::Over).unwrap();
        writer.write_image_data(&CLEAR).unwrap();
        writer.finish().unwrap();

        let reader = RgbaReader::new(png::Decoder::new(Cursor::new(file))).unwrap();
        let picture = decode_animation(reader, Size::new(2, 1)).unwrap();
        picture
            .frames
            .iter()
            .map(|frame| frame.values().to_vec())
            .collect()
    }

    #[test]
    fn a_part_is_disposed_of_as_it_says() {
        for (dispose, left_behind) in [
            (DisposeOp::None, BLUE),
            (DisposeOp::Background, CLEAR),
            (DisposeOp::Previous, RED),
        ] {
            let wanted = [[RED, RED], [RED, BLUE], [RED, left_behind]];
            assert_eq!(frames(BLUE, BlendOp::Source, dispose), wanted);
        }
    }

    #[test]
    fn going_back_restores_what_an_earlier_frame_cleared() {
        let mut file = Vec::new();
        let mut encoder = png::Encoder::new(&mut file, 1, 1);
        encoder.set_color(png::ColorType::Rgba);
        encoder.set_animated(3, 0).unwrap();
        let mut writer = encoder.write_header().unwrap();
        writer.set_blend_op(BlendOp::Over).unwrap();
        for (color, dispose) in [
            (RED, DisposeOp::Background),
            (BLUE, DisposeOp::Previous),
            (CLEAR, DisposeOp::None),
        ] {
            writer.set_dispose_op(dispose).unwrap();
            writer.write_image_data(&color).unwrap();
        }
        writer.finish().unwrap();

        let reader = RgbaReader::new(png::Decoder::new(Cursor::new(file))).unwrap();
        let picture = decode_animation(reader, Size::new(1, 1)).unwrap();
        assert_eq!(picture.frames[2].values(), [CLEAR]);
    }

    #[test]
    fn a_part_replaces_or_is_blended() {
        let faint = [0, 0, 255, 51];
        assert_eq!(
            frames(faint, BlendOp::Source, DisposeOp::None)[1],
            [RED, faint]
        );
        assert_eq!(
            frames(faint, BlendOp::Over, DisposeOp::None)[1][1][..3],
            [204, 0, 51]
        );
    }
}
