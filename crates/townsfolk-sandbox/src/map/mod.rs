//! The ground of the reference game: a Tiled map read as open tiles, walls and named objects.
//!
//! Coordinates become integers as they are read and no result depends on hash order, so one
//! file gives the same walls, sites and routes on every platform.

mod cells;
mod error;
mod files;
mod layout;
mod mend;
mod names;
mod outline;
mod projection;
mod raster;
mod read;
mod region;
mod sight;
#[cfg(test)]
mod tests;
mod walk;

use std::path::{Path, PathBuf};

use error::Cause;
pub use error::MapError;
pub(crate) use layout::Layout;
pub use layout::Site;

/// A square of the grid. `(0, 0)` is the top left corner; `y` grows downwards.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Tile {
    /// The column.
    pub x: i32,
    /// The row.
    pub y: i32,
}

impl Tile {
    /// The tile in column `x` of row `y`.
    pub const fn new(x: i32, y: i32) -> Self {
        Self { x, y }
    }

    fn squared_distance(self, other: Self) -> u64 {
        let (dx, dy) = (self.x.abs_diff(other.x), self.y.abs_diff(other.y));
        u64::from(dx).pow(2).saturating_add(u64::from(dy).pow(2))
    }
}

/// Where characters can walk, what they can see, and what the map's author named.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Map {
    file: PathBuf,
    squares: Grid<Square>,
    classes: Vec<String>,
    landmarks: Vec<Landmark>,
    has_walls: bool,
}

impl Map {
    /// Reads a `.tmx` file with the tilesets and templates it refers to. Images are not needed.
    pub fn load(path: &Path) -> Result<Self, MapError> {
        read::read(files::open(path)?)
    }

    /// Reads a self-contained map. Nothing is read from disk.
    pub fn parse(tmx: &[u8]) -> Result<Self, MapError> {
        read::read(files::embedded(tmx)?)
    }

    /// The number of columns.
    pub fn width(&self) -> u32 {
        self.squares.width.unsigned_abs()
    }

    /// The number of rows.
    pub fn height(&self) -> u32 {
        self.squares.height.unsigned_abs()
    }

    /// Whether a character can stand here. False off the map.
    pub fn is_open(&self, tile: Tile) -> bool {
        self.squares.get(tile).is_some_and(|square| square.open)
    }

    /// Whether the tile hides what is behind it. True off the map.
    pub(crate) fn blocks_sight(&self, tile: Tile) -> bool {
        self.squares.get(tile).is_none_or(|square| square.opaque)
    }

    /// The class of the topmost tile here that has one, such as `grass`.
    pub fn ground(&self, tile: Tile) -> Option<&str> {
        Some(&self.classes[self.squares.get(tile)?.class?])
    }

    /// False if nothing is marked as a wall, which may mean the map marks them in an unknown way.
    pub fn has_walls(&self) -> bool {
        self.has_walls
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
struct Square {
    open: bool,
    opaque: bool,
    /// Some layer other than a wall layer has a tile here.
    painted: bool,
    class: Option<usize>,
}

/// A named object.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Landmark {
    name: String,
    area: Area,
    kind: LandmarkKind,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum LandmarkKind {
    Start,
    Wall,
    Other,
}

/// A rectangle of tiles, both corners included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Area {
    min: Tile,
    max: Tile,
}

impl Area {
    fn of(tile: Tile) -> Self {
        Self { min: tile, max: tile }
    }

    fn around(tiles: impl IntoIterator<Item = Tile>) -> Option<Self> {
        tiles.into_iter().map(Self::of).reduce(|a, b| Self {
            min: Tile::new(a.min.x.min(b.min.x), a.min.y.min(b.min.y)),
            max: Tile::new(a.max.x.max(b.max.x), a.max.y.max(b.max.y)),
        })
    }

    fn grown(self, by: i32) -> Self {
        Self {
            min: Tile::new(self.min.x - by, self.min.y - by),
            max: Tile::new(self.max.x + by, self.max.y + by),
        }
    }

    fn middle(self) -> Tile {
        Tile::new(self.min.x.midpoint(self.max.x), self.min.y.midpoint(self.max.y))
    }

    fn contains(self, tile: Tile) -> bool {
        (self.min.x..=self.max.x).contains(&tile.x) && (self.min.y..=self.max.y).contains(&tile.y)
    }

    fn tiles(self) -> impl Iterator<Item = Tile> {
        (self.min.y..=self.max.y)
            .flat_map(move |y| (self.min.x..=self.max.x).map(move |x| Tile::new(x, y)))
    }
}

/// One value for each tile.
#[derive(Clone, Debug, PartialEq, Eq)]
struct Grid<T> {
    width: i32,
    height: i32,
    values: Vec<T>,
}

impl<T: Copy> Grid<T> {
    fn new(width: i32, height: i32, value: T) -> Self {
        Self { width, height, values: vec![value; (width * height) as usize] }
    }

    /// A grid of the same size, full of `value`.
    fn blank<U: Copy>(&self, value: U) -> Grid<U> {
        Grid::new(self.width, self.height, value)
    }

    fn area(&self) -> Area {
        Area { min: Tile::new(0, 0), max: Tile::new(self.width - 1, self.height - 1) }
    }

    fn index(&self, Tile { x, y }: Tile) -> Option<usize> {
        (x >= 0 && y >= 0 && x < self.width && y < self.height)
            .then(|| (y * self.width + x) as usize)
    }

    fn get(&self, tile: Tile) -> Option<T> {
        Some(self.values[self.index(tile)?])
    }

    /// Does nothing off the grid.
    fn change(&mut self, tile: Tile, change: impl FnOnce(&mut T)) {
        if let Some(index) = self.index(tile) {
            change(&mut self.values[index]);
        }
    }

    fn set(&mut self, tile: Tile, value: T) {
        self.change(tile, |old| *old = value);
    }
}
