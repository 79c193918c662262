//! One tile's worth of art, and the cache that keeps a single copy of each.

use std::hash::{Hash, Hasher};
use std::sync::{Arc, OnceLock};

use atlas::Tile;
use kit::{Animation, Ink, Kit, Mask, Palette, Pixel, Playhead, Sprite};
use runtime::Point;

use crate::render::building::ruin::ash_bed::AshBed;
use crate::render::shared_map::SharedMap;

/// One tile, still in the kit's inks. Equal tiles share one allocation, so they are compared by address.
#[derive(Clone, Debug)]
pub struct TileArt(Arc<Contents>);

#[derive(Debug)]
struct Contents {
    animation: Arc<Animation>,
    /// The animation in its final colours, computed on first use.
    colored: OnceLock<Tile>,
}

impl TileArt {
    pub fn animation(&self) -> &Animation {
        &self.0.animation
    }

    /// The pixels that are not clear in some frame.
    pub(crate) fn drawn_pixels(&self) -> Mask {
        self.pixels_in_any_frame(|pixel| !pixel.is_clear())
    }

    /// The pixels that hide what is under them in every frame.
    pub(crate) fn opaque_pixels(&self) -> Mask {
        self.pixels_in_any_frame(|pixel| !pixel.is_opaque())
            .inverse()
    }

    fn pixels_in_any_frame(&self, wanted: impl Fn(&Pixel) -> bool) -> Mask {
        let animation = self.animation();
        let mut pixels = Mask::empty(animation.first_frame().size());
        for frame in &animation.frames {
            pixels.add(&Mask::from_grid(frame, &wanted), Point::default());
        }
        pixels
    }

    /// The tile in its final colours. The result is cached, so `palette` must be the same on every call.
    pub(crate) fn colored(&self, palette: &Palette) -> &Tile {
        self.0.colored.get_or_init(|| {
            let animation = self.animation();
            let frames = animation.frames.iter().map(|frame| frame.values());
            Tile::timed(frames, &animation.durations, |pixel| {
                palette.pixel_color(pixel)
            })
        })
    }
}

impl PartialEq for TileArt {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for TileArt {}

impl Hash for TileArt {
    fn hash<H: Hasher>(&self, state: &mut H) {
        Arc::as_ptr(&self.0).hash(state);
    }
}

/// How much of the ground's animation is drawn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Frames {
    All,
    First,
}

/// Makes every [`TileArt`] of a project.
#[derive(Debug)]
pub(crate) struct TileArtCache {
    pub frames: Frames,
    by_animation: SharedMap<Arc<Animation>, TileArt>,
    stacks: SharedMap<Vec<TileArt>, TileArt>,
    shadows: SharedMap<Mask, TileArt>,
    masked: SharedMap<(TileArt, Mask), TileArt>,
    ash_bed: AshBed,
    ashen: SharedMap<[TileArt; 2], TileArt>,
}

impl TileArtCache {
    pub(crate) fn new(kit: &Arc<Kit>, frames: Frames) -> Self {
        Self {
            frames,
            by_animation: SharedMap::default(),
            stacks: SharedMap::default(),
            shadows: SharedMap::default(),
            masked: SharedMap::default(),
            ash_bed: AshBed::new(kit),
            ashen: SharedMap::default(),
        }
    }

    /// The shared copy of this art.
    pub(crate) fn intern(&self, animation: impl Into<Animation>) -> TileArt {
        let animation = Arc::new(animation.into());
        self.by_animation.get_or_insert_with(&animation, || {
            TileArt(Arc::new(Contents {
                animation: animation.clone(),
                colored: OnceLock::new(),
            }))
        })
    }

    /// A tile that `draw` makes frame by frame, in step with the animations that it reads.
    pub(crate) fn combine<'a>(
        &self,
        parts: impl Iterator<Item = &'a Animation>,
        draw: impl FnMut(Playhead) -> Sprite,
    ) -> TileArt {
        self.intern(match self.frames {
            Frames::All => Animation::combine(parts, draw),
            Frames::First => Animation::combine(std::iter::empty(), draw),
        })
    }

    /// Tiles drawn one on another, the lowest first.
    pub(crate) fn stack(&self, tiles: Vec<TileArt>) -> TileArt {
        self.stacks.get_or_insert_with(&tiles, || {
            self.combine(tiles.iter().map(TileArt::animation), |playhead| {
                let mut sprite = tiles[0].animation().frame_at(playhead).clone();
                for tile in &tiles[1..] {
                    sprite.paste(tile.animation().frame_at(playhead), Point::default());
                }
                sprite
            })
        })
    }

    /// A tile of ground with a still tile of ash on it.
    pub(crate) fn with_ash(&self, ground: &TileArt, ash: TileArt) -> TileArt {
        let key = [ground.clone(), ash];
        self.ashen.get_or_insert_with(&key, || {
            let [ground, ash] = key.each_ref().map(TileArt::animation);
            self.intern(ground.map(|frame| self.ash_bed.lay(ash.first_frame(), frame)))
        })
    }

    /// A tile with shadow on the pixels of `mask`.
    pub(crate) fn shadow(&self, mask: &Mask) -> TileArt {
        self.shadows.get_or_insert_with(mask, || {
            let mut sprite = Sprite::new(mask.size());
            sprite.fill_masked(mask, Ink::SHADOW);
            self.intern(sprite)
        })
    }

    /// A copy of a tile that is clear outside `pixels`. It has one frame if those pixels never change.
    pub(crate) fn masked(&self, art: &TileArt, pixels: &Mask) -> TileArt {
        let key = (art.clone(), pixels.clone());
        self.masked.get_or_insert_with(&key, || {
            let others = pixels.inverse();
            let mut part = art.animation().clone();
            for frame in &mut part.frames {
                frame.change_masked(&others, |_| Pixel::default());
            }
            if part.frames.iter().all(|frame| frame == part.first_frame()) {
                part = part.frames.swap_remove(0).into();
            }
            self.intern(part)
        })
    }

    /// The union of shadows, so that they do not double where they meet.
    pub(crate) fn merge_shadows(&self, shadows: &[TileArt]) -> TileArt {
        let mut merged = shadows[0].animation().first_frame().clone();
        for shadow in &shadows[1..] {
            let pixels = shadow.animation().first_frame().values();
            for (merged, pixel) in merged.values_mut().iter_mut().zip(pixels) {
                *merged = if pixel.is_clear() { *merged } else { *pixel };
            }
        }
        self.intern(merged)
    }
}
