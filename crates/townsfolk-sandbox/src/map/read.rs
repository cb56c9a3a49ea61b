//! Turns a parsed Tiled map into squares and landmarks.
//!
//! Walls add up: a tile is closed if any layer, tile or object closes it. Hidden layers count,
//! since collision layers are often hidden.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tiled::{ChunkData, LayerTile, LayerType, TileLayer, Tileset};

use super::error::check_size;
use super::files::Document;
use super::names::{self, Marks};
use super::outline::{Outline, Stamp};
use super::projection::{Lattice, Point, Projection};
use super::raster::cover;
use super::{Area, Cause, Grid, Landmark, LandmarkKind, Map, MapError, Square, Tile};

/// A tile or object layer, with what it inherits from its groups.
struct Layer<'map> {
    content: LayerType<'map>,
    offset: Point,
    marks: Marks,
}

pub(super) fn read(document: Document) -> Result<Map, MapError> {
    build(&document).map_err(|cause| cause.in_file(&document.map.source))
}

fn build(Document { map: source, unread }: &Document) -> Result<Map, Cause> {
    let mut layers = Vec::new();
    flatten(source.layers(), Point::default(), Marks::default(), &mut layers);
    let (projection, squares) = frame(source, &layers)?;
    let file = source.source.clone();
    let map = Map { file, squares, classes: vec![], landmarks: vec![], has_walls: false };
    let mut survey = Survey {
        map,
        projection,
        consulted: BTreeSet::new(),
        walls_in_map: false,
        walls_in_tilesets: false,
    };
    for layer in &layers {
        match &layer.content {
            LayerType::Tiles(tiles) => survey.tiles(tiles, layer),
            LayerType::Objects(objects) => objects.objects().for_each(|o| survey.object(o, layer)),
            _ => {}
        }
    }
    if (survey.walls_in_tilesets || !survey.walls_in_map)
        && let Some(error) = survey.consulted.iter().find_map(|&path| unread.get(path))
    {
        return Err(Cause::Tileset(error.to_string()));
    }
    let mut map = survey.map;
    // An infinite map has no edge, so its ground ends where its tiles do.
    if source.infinite() && map.squares.values.iter().any(|square| square.painted) {
        map.squares.values.iter_mut().for_each(|square| square.open &= square.painted);
    }
    Ok(map)
}

fn flatten<'map>(
    layers: impl Iterator<Item = tiled::Layer<'map>>,
    offset: Point,
    inherited: Marks,
    flat: &mut Vec<Layer<'map>>,
) {
    for layer in layers {
        let offset = offset + Point::pixels(layer.offset_x, layer.offset_y);
        let by_name =
            Marks { wall: names::means_overhead(&layer.name).then_some(false), opaque: None };
        let marks = Marks::of(&layer.properties, &[&layer.name, &layer.user_type]);
        let marks = marks.or(by_name).or(inherited);
        match layer.layer_type() {
            LayerType::Group(group) => flatten(group.layers(), offset, marks, flat),
            content => flat.push(Layer { content, offset, marks }),
        }
    }
}

/// An open grid just large enough for the map, and the projection onto it.
fn frame(map: &tiled::Map, layers: &[Layer]) -> Result<(Projection, Grid<Square>), Cause> {
    let mut projection = Projection::of(map)?;
    let mut tiles = Vec::new();
    if map.infinite() {
        for layer in layers {
            if let LayerType::Tiles(content) = &layer.content {
                let placed = cells(content).map(|(cell, _)| projection.tile(cell, layer.offset));
                tiles.extend(Area::around(placed).into_iter().flat_map(|a| [a.min, a.max]));
            }
        }
    } else {
        tiles.extend(sized(map.width, map.height).map(|c| projection.tile(c, Point::default())));
    }
    let Area { min, max } = Area::around(tiles.iter().copied())
        .ok_or_else(|| Cause::Invalid("it has no tiles".into()))?;
    let (width, height) = (max.x - min.x + 1, max.y - min.y + 1);
    check_size(width as u64, height as u64)?;
    projection.origin = min;
    let mut squares =
        Grid::new(width, height, Square { open: map.infinite(), ..Square::default() });
    // A staggered map fills only a diamond of its grid.
    for tile in tiles {
        squares.change(Tile::new(tile.x - min.x, tile.y - min.y), |square| square.open = true);
    }
    Ok((projection, squares))
}

fn sized(width: u32, height: u32) -> impl Iterator<Item = Tile> {
    Area { min: Tile::new(0, 0), max: Tile::new(width as i32 - 1, height as i32 - 1) }.tiles()
}

/// The filled cells of a layer, in a fixed order.
fn cells<'map>(layer: &TileLayer<'map>) -> impl Iterator<Item = (Tile, LayerTile<'map>)> {
    const SIZE: (u32, u32) = (ChunkData::WIDTH, ChunkData::HEIGHT);
    let (mut blocks, (width, height)) = match layer {
        TileLayer::Finite(finite) => (vec![(0, 0)], (finite.width(), finite.height())),
        TileLayer::Infinite(infinite) => (infinite.chunks().map(|(at, _)| at).collect(), SIZE),
    };
    blocks.sort_unstable();
    blocks.into_iter().flat_map(move |(x, y)| {
        sized(width, height).filter_map(move |cell| {
            let cell = Tile::new(x * width as i32 + cell.x, y * height as i32 + cell.y);
            Some((cell, layer.get_tile(cell.x, cell.y)?))
        })
    })
}

/// What a tileset says about one of its tiles.
#[derive(Default)]
struct Kind {
    marks: Marks,
    class: String,
    shapes: Vec<Outline>,
}

impl Kind {
    fn of(tileset: &Tileset, id: tiled::TileId) -> Self {
        let shared = Marks::of(&tileset.properties, &[]);
        let Some(tile) = tileset.get_tile(id) else {
            return Self { marks: shared, ..Self::default() };
        };
        let shapes = (tile.collision.iter().flat_map(|group| group.object_data()))
            .filter(|shape| Marks::of(&shape.properties, &[]).wall != Some(false))
            .filter(|shape| !names::means_passage(&shape.user_type))
            .map(|shape| Outline::of(shape, |point| point))
            .filter(|outline| !outline.is_point());
        Self {
            marks: Marks::of(&tile.properties, &[&tile.user_type]).or(shared),
            class: tile.user_type.clone(),
            shapes: shapes.collect(),
        }
    }

    fn is_wall(&self) -> bool {
        self.marks.wall.unwrap_or(!self.shapes.is_empty())
    }
}

/// The Mana World's two-tile `collision` tileset, whose first tile means open ground.
fn is_open_and_shut(tileset: &Tileset) -> bool {
    tileset.name.eq_ignore_ascii_case("collision")
        && tileset.image.as_ref().is_some_and(|image| {
            i64::from(image.width) == 2 * i64::from(tileset.tile_width)
                && i64::from(image.height) == i64::from(tileset.tile_height)
        })
}

struct Survey<'map> {
    map: Map,
    projection: Projection,
    /// The tilesets whose tiles decided, somewhere, whether there is a wall.
    consulted: BTreeSet<&'map Path>,
    walls_in_map: bool,
    walls_in_tilesets: bool,
}

impl<'map> Survey<'map> {
    fn tiles(&mut self, tiles: &TileLayer<'map>, layer: &Layer) {
        let shut = layer.marks.is_wall()
            && cells(tiles).any(|(_, tile)| tile.id() == 1 && is_open_and_shut(tile.get_tileset()));
        let mut kinds = BTreeMap::new();
        for (cell, tile) in cells(tiles) {
            let tileset = tile.get_tileset();
            if shut && tile.id() == 0 && is_open_and_shut(tileset) {
                continue;
            }
            let (kind, class) =
                kinds.entry((tile.tileset_index(), tile.id())).or_insert_with(|| {
                    let kind = Kind::of(tileset, tile.id());
                    self.note(layer.marks, Some((tileset, &kind)));
                    let class = (!kind.class.is_empty()).then_some(self.map.classes.len());
                    self.map.classes.extend(class.map(|_| kind.class.clone()));
                    (kind, class)
                });
            let here = self.projection.tile(cell, layer.offset);
            self.map.squares.change(here, |square| {
                square.class = class.or(square.class);
                square.painted |= !layer.marks.is_wall();
            });
            // The layer decides what is a wall, but a window in it is the tile's business.
            let marks = Marks {
                wall: layer.marks.wall.or(kind.marks.wall),
                opaque: kind.marks.opaque.or(layer.marks.opaque),
            };
            if marks.wall.is_some() || kind.shapes.is_empty() {
                self.mark([here], marks);
                continue;
            }
            let at = self.projection.anchor(cell) + layer.offset;
            let stamp = Stamp::cell(&tile, at, &self.projection);
            for shape in &kind.shapes {
                let covered = self.cover(&shape.moved(|point| stamp.place(point)));
                self.mark(covered, marks.or(Marks::WALL));
            }
        }
    }

    fn object(&mut self, object: tiled::Object<'map>, layer: &Layer) {
        let own = &object.user_type;
        let label = if own.is_empty() { &object.name } else { own };
        // In Tiled, a tile object with no class of its own has its tile's.
        let tile = object.get_tile().and_then(|tile| tile.get_tile()).filter(|_| own.is_empty());
        let class = tile.as_ref().map_or(own, |tile| &tile.user_type);
        let mut marks = Marks::of(&object.properties, &[label]);
        if !names::means_passage(class) {
            marks = marks.or(layer.marks);
        }
        let mut shapes = Vec::new();
        let outline = if let Some(tile) = object.get_tile() {
            let kind = Kind::of(tile.get_tileset(), tile.id());
            self.note(marks, Some((tile.get_tileset(), &kind)));
            marks = marks.or(kind.marks);
            let stamp = Stamp::object(&object, &tile, &self.projection);
            let place = |point| stamp.place(point) + layer.offset;
            if !kind.shapes.is_empty() {
                shapes.extend(kind.shapes.iter().map(|shape| shape.moved(place)));
                marks = marks.or(Marks::WALL);
            } else if self.projection.lattice != Lattice::Square {
                // An isometric image rises above its ground, which is the cell at its foot.
                let foot = Point::new(stamp.image.x / 2, stamp.image.y);
                let middle = place(foot) + Point::new(0, -self.projection.cell.y / 2);
                shapes.push(Outline { points: vec![middle], closed: false });
            }
            Outline::rectangle(stamp.image).moved(place)
        } else {
            let outline = Outline::of(&object, |point| self.projection.screen(point));
            if outline.is_point() {
                marks = Marks::default();
            }
            self.note(marks, None);
            outline.moved(|point| point + layer.offset)
        };
        if shapes.is_empty() {
            shapes.push(outline);
        }
        let covered: Vec<Tile> = shapes.iter().flat_map(|shape| self.cover(shape)).collect();
        if !object.name.trim().is_empty()
            && let Some(area) = Area::around(covered.iter().copied())
        {
            let kind = match marks.is_wall() {
                true => LandmarkKind::Wall,
                false if names::means_start(&object.name) => LandmarkKind::Start,
                false if names::means_start(class) => LandmarkKind::Start,
                false => LandmarkKind::Other,
            };
            self.map.landmarks.push(Landmark { name: object.name.clone(), area, kind });
        }
        self.mark(covered, marks);
    }

    /// Records who marks the walls, to tell later whether a missing tileset matters.
    fn note(&mut self, in_map: Marks, tile: Option<(&'map Tileset, &Kind)>) {
        self.walls_in_map |= in_map.is_wall();
        if let (None, Some((tileset, kind))) = (in_map.wall, tile) {
            self.consulted.insert(&tileset.source);
            self.walls_in_tilesets |= kind.is_wall();
        }
    }

    fn cover(&self, on_screen: &Outline) -> Vec<Tile> {
        cover(&on_screen.moved(|point| self.projection.grid(point)), self.map.squares.area())
    }

    fn mark(&mut self, tiles: impl IntoIterator<Item = Tile>, marks: Marks) {
        for tile in tiles {
            self.map.squares.change(tile, |square| {
                square.open &= !marks.is_wall();
                square.opaque |= marks.is_opaque();
                self.map.has_walls |= marks.is_wall();
            });
        }
    }
}
