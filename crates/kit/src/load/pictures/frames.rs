//! Which frames of a picture a piece shows, and for how long: `tag`, `frame`, `frames` and `ms`.

use atlas::{Picture, Tag};
use runtime::Rect;
use source::{Code, Reported, Span, Spanned, fold};

use crate::art::walking_sheet::WALK_MS;
use crate::load::pictures::image::cut_frames;
use crate::load::pictures::request::{Request, Usage};
use crate::load::resolver::KitResolver;
use crate::load::resolver::picture_files::report_bad_picture;
use crate::load::resolver::reporter::Reporter;
use crate::pixels::animation::Animation;
use crate::pixels::sprite::Sprite;
use crate::spec::picture::Numbers;

const MAX_FRAMES: usize = 128;

/// How long a frame lasts if neither its file nor its keys say.
const DEFAULT_MS: u32 = 250;
const DEFAULT_DOOR_MS: u32 = 84;

/// The frames of an `image`: the file's own, or else those that lie side by side in it.
pub(super) fn from_file(
    resolver: &mut KitResolver,
    image: &Spanned<String>,
    request: &Request,
) -> Result<Animation, Reported> {
    let picture = resolver.files.open(image, &mut resolver.reporter)?;
    if picture.frames.len() == 1 {
        let strip = cut_frames(resolver, image, &picture, &[0], request)?.swap_remove(0);
        return from_strip(resolver, strip, Some(&picture), request);
    }

    let mut indices = played_frames(resolver, image, &picture, request)?;
    if let Some(count) = request.keys.get_for_picture(|keys| &keys.frames)
        && (1..=indices.len() as i32).contains(&count.value)
    {
        resolver.used.mark(count.span);
        indices.truncate(count.value as usize);
    }
    if indices.len() > MAX_FRAMES {
        let message = format!(
            "{} plays {} frames, and a piece may have {MAX_FRAMES}",
            image.value,
            indices.len()
        );
        let diagnostic = resolver
            .reporter
            .diagnostics
            .error(Code::BadSpec, request.span, message);
        return Err(diagnostic
            .help("choose some with `tag` or `frame`")
            .reported());
    }
    let animation = Animation {
        frames: cut_frames(resolver, image, &picture, &indices, request)?,
        durations: indices
            .iter()
            .map(|index| picture.durations[*index])
            .collect(),
    };
    timed(resolver, animation, request)
}

/// The frames that lie side by side in `strip`. `file` is the single-frame image that the strip was
/// cut from, or `None` if the strip was written as `pixels`.
pub(super) fn from_strip(
    resolver: &mut KitResolver,
    strip: Sprite,
    file: Option<&Picture>,
    request: &Request,
) -> Result<Animation, Reported> {
    let keys = &request.keys;
    let reporter = &mut resolver.reporter;
    // With one frame a tag has nothing to choose, but it must still exist.
    if let Some(name) = resolver.used.read(keys.get_for_picture(|keys| &keys.tag)) {
        find_tag(file.map_or(&[], |file| &file.tags), name, reporter)?;
    }
    let mut frames = match resolver.used.read(keys.get(|keys| &keys.frames)) {
        Some(count) => split_strip(&strip, count, reporter)?,
        None => vec![strip],
    };
    // A still picture must not inherit `frame` from the animated picture of the piece that it is part of.
    let choice = if frames.len() == 1 {
        keys.get_for_picture(|keys| &keys.frame)
    } else {
        keys.get(|keys| &keys.frame)
    };
    if let Some(choice) = resolver.used.read(choice) {
        let indices = chosen_frames(choice, frames.len(), reporter)?;
        resolver
            .budget
            .spend(frames[0].size(), indices.len(), choice.span, reporter)?;
        frames = indices.iter().map(|index| frames[*index].clone()).collect();
    }

    let ms = match request.usage {
        Usage::Door => DEFAULT_DOOR_MS,
        Usage::Walk => WALK_MS,
        _ => *file
            .and_then(|file| file.durations.first())
            .unwrap_or(&DEFAULT_MS),
    };
    let durations = vec![ms; frames.len()];
    timed(resolver, Animation { frames, durations }, request)
}

/// The indices of the frames to play, for a file that has several frames.
fn played_frames(
    resolver: &mut KitResolver,
    image: &Spanned<String>,
    picture: &Picture,
    request: &Request,
) -> Result<Vec<usize>, Reported> {
    let reporter = &mut resolver.reporter;
    let tag = match resolver.used.read(request.keys.get(|keys| &keys.tag)) {
        Some(name) => Some(find_tag(&picture.tags, name, reporter)?),
        None => None,
    };
    if let Some(choice) = resolver.used.read(request.keys.get(|keys| &keys.frame)) {
        let Some(tag) = tag else {
            return chosen_frames(choice, picture.frames.len(), reporter);
        };
        let in_tag = chosen_frames(choice, tag.last - tag.first + 1, reporter)?;
        return Ok(in_tag.iter().map(|index| tag.first + index).collect());
    }
    if request.usage == Usage::Door {
        return Ok(match tag {
            Some(tag) => tag.frames(),
            None => (0..picture.frames.len()).collect(),
        });
    }
    let playback = picture.playback(tag);
    playback.map_err(|bad| report_bad_picture(image, &bad, reporter))
}

fn split_strip(
    strip: &Sprite,
    count: &Spanned<i32>,
    reporter: &mut Reporter,
) -> Result<Vec<Sprite>, Reported> {
    if !(1..=MAX_FRAMES as i32).contains(&count.value) || strip.width() % count.value != 0 {
        let message = format!(
            "a picture {} pixels wide cannot be {} frames",
            strip.width(),
            count.value
        );
        return Err(reporter
            .diagnostics
            .error(Code::BadSpec, count.span, message)
            .note(format!(
                "there are 1 to {MAX_FRAMES} frames, of equal width"
            ))
            .reported());
    }
    let width = strip.width() / count.value;
    let frame = |index: i32| strip.crop(Rect::new(index * width, 0, width, strip.height()));
    Ok((0..count.value).map(frame).collect())
}

/// The tag with exactly this name, or else the first that matches when case and outer spaces are ignored.
fn find_tag<'p>(
    tags: &'p [Tag],
    name: &Spanned<String>,
    reporter: &mut Reporter,
) -> Result<&'p Tag, Reported> {
    let exact = tags.iter().find(|tag| tag.name == name.value);
    let alike = || tags.iter().find(|tag| fold(&tag.name) == fold(&name.value));
    if let Some(tag) = exact.or_else(alike) {
        return Ok(tag);
    }
    let message = format!("this picture has no tag named `{}`", name.value);
    Err(reporter
        .diagnostics
        .error(Code::UnknownName, name.span, message)
        .suggest(&name.value, tags.iter().map(|tag| tag.name.as_str()))
        .reported())
}

/// The indices of the frames that a `frame` key names, out of `count` frames.
fn chosen_frames(
    choice: &Spanned<Numbers>,
    count: usize,
    reporter: &mut Reporter,
) -> Result<Vec<usize>, Reported> {
    let numbers = choice.value.as_slice();
    if !(1..=MAX_FRAMES).contains(&numbers.len()) {
        let message = format!("`frame` lists from 1 to {MAX_FRAMES} frames");
        return Err(reporter.bad_spec(choice.span, message));
    }
    let index = |number: &i32| frame_index(*number, count, choice.span, reporter);
    numbers.iter().map(index).collect()
}

/// The index of one of `count` frames, which a key at `span` counts from 1.
pub(crate) fn frame_index(
    number: i32,
    count: usize,
    span: Span,
    reporter: &mut Reporter,
) -> Result<usize, Reported> {
    if !(1..=count as i32).contains(&number) {
        let message = format!("there is no frame {number}: the last is {count}, counted from 1");
        return Err(reporter.error(Code::OutOfBounds, span, message));
    }
    Ok(number as usize - 1)
}

/// `animation` with its durations replaced by the `ms` key, if that is given. A still picture gets none.
fn timed(
    resolver: &mut KitResolver,
    mut animation: Animation,
    request: &Request,
) -> Result<Animation, Reported> {
    let count = animation.frames.len();
    // A door needs a duration even with one picture, which may hold all its frames side by side.
    if count == 1 && request.usage != Usage::Door {
        animation.durations.clear();
    } else if let Some(ms) = resolver.used.read(request.keys.get(|keys| &keys.ms)) {
        animation.durations = durations(ms, count, &mut resolver.reporter)?;
    }
    Ok(animation)
}

/// One duration for each of `count` frames.
fn durations(
    ms: &Spanned<Numbers>,
    count: usize,
    reporter: &mut Reporter,
) -> Result<Vec<u32>, Reported> {
    let given = ms.value.as_slice();
    if given.len() != 1 && given.len() != count {
        let message = format!("`ms` lists {} durations for {count} frames", given.len());
        return Err(reporter.bad_spec(ms.span, message));
    }
    if given.iter().any(|duration| *duration < 1) {
        let message = "a frame lasts 1 ms at the least, and so that is what this counts as";
        reporter.warn(ms.span, message);
    }
    let repeated = given.iter().cycle().take(count);
    Ok(repeated.map(|duration| (*duration).max(1) as u32).collect())
}
