//! The outlines on screen of objects, tile images and the collision shapes inside tiles.

use tiled::{ObjectAlignment as Align, ObjectData, ObjectShape, TileRenderSize, Tileset};

use super::projection::{Lattice, ONE, Point, Projection, fixed, scale};

#[derive(Clone)]
pub(super) struct Outline {
    pub points: Vec<Point>,
    pub closed: bool,
}

impl Outline {
    /// An object's shape. `screen` projects its coordinates, before it is rotated.
    pub fn of(object: &ObjectData, screen: impl Fn(Point) -> Point) -> Self {
        let path = |points: &[(f32, f32)], closed| Self {
            points: points.iter().map(|&(x, y)| Point::pixels(x, y)).collect(),
            closed,
        };
        let size = size(object);
        let outline = match &object.shape {
            ObjectShape::Polygon { points } => path(points, true),
            ObjectShape::Polyline { points } => path(points, false),
            _ if size == Point::default() => path(&[(0.0, 0.0)], false),
            ObjectShape::Ellipse { .. } => Self::ellipse(size),
            _ => Self::rectangle(size),
        };
        let at = screen(Point::pixels(object.x, object.y));
        outline.moved(|point| at + screen(point).turned(fixed(object.rotation)))
    }

    pub fn rectangle(Point { x, y }: Point) -> Self {
        let corners = [(0, 0), (x, 0), (x, y), (0, y)];
        Self { points: corners.map(|(x, y)| Point::new(x, y)).into(), closed: true }
    }

    fn ellipse(size: Point) -> Self {
        let radius = ONE * ONE;
        let points = (0..72).map(|step| {
            let rim = Point::new(radius, 0).turned(step * 5 * ONE) + Point::new(radius, radius);
            Point::new(scale(rim.x, size.x, 2 * radius), scale(rim.y, size.y, 2 * radius))
        });
        Self { points: points.collect(), closed: true }
    }

    pub fn moved(&self, to: impl Fn(Point) -> Point) -> Self {
        Self { points: self.points.iter().copied().map(to).collect(), closed: self.closed }
    }

    pub fn is_point(&self) -> bool {
        self.points.len() < 2
    }
}

fn size(object: &ObjectData) -> Point {
    match object.shape {
        ObjectShape::Rect { width, height }
        | ObjectShape::Ellipse { width, height }
        | ObjectShape::Capsule { width, height } => Point::pixels(width, height),
        _ => Point::default(),
    }
}

/// One drawing of a tile's image, in a cell or as an object.
pub(super) struct Stamp {
    /// The image's own size, which its collision shapes are measured against.
    pub image: Point,
    drawn: Point,
    /// The top left corner, measured from `at` before turning.
    corner: Point,
    at: Point,
    angle: i64,
    /// Diagonal, horizontal and vertical, in the order Tiled applies them.
    flips: [bool; 3],
}

impl Stamp {
    pub fn cell(tile: &tiled::LayerTile, at: Point, projection: &Projection) -> Self {
        let tileset = tile.get_tileset();
        let image = image_size(tileset, tile.id());
        let drawn = match tileset.tile_render_size {
            TileRenderSize::Grid => projection.cell,
            TileRenderSize::Tile if tile.flip_d => Point::new(image.y, image.x),
            TileRenderSize::Tile => image,
        };
        let corner = Point::new(0, -drawn.y) + Point::whole(tileset.offset_x, tileset.offset_y);
        Self { image, drawn, corner, at, angle: 0, flips: [tile.flip_d, tile.flip_h, tile.flip_v] }
    }

    pub fn object(object: &ObjectData, tile: &tiled::ObjectTile, projection: &Projection) -> Self {
        let tileset = tile.get_tileset();
        let image = image_size(tileset, tile.id());
        let drawn = Some(size(object)).filter(|&size| size != Point::default()).unwrap_or(image);
        let (across, down) = match tileset.object_alignment {
            Align::TopLeft => (0, 0),
            Align::Top => (1, 0),
            Align::TopRight => (2, 0),
            Align::Left => (0, 1),
            Align::Center => (1, 1),
            Align::Right => (2, 1),
            Align::Unspecified if projection.lattice == Lattice::Diamond => (1, 2),
            Align::BottomLeft | Align::Unspecified => (0, 2),
            Align::Bottom => (1, 2),
            Align::BottomRight => (2, 2),
        };
        Self {
            image,
            drawn,
            corner: Point::new(-drawn.x * across / 2, -drawn.y * down / 2)
                + Point::whole(tileset.offset_x, tileset.offset_y),
            at: projection.screen(Point::pixels(object.x, object.y)),
            angle: fixed(object.rotation),
            flips: [tile.flip_d, tile.flip_h, tile.flip_v],
        }
    }

    /// Where a point of the image lands on screen.
    pub fn place(&self, point: Point) -> Point {
        let [diagonal, horizontal, vertical] = self.flips;
        let swap = |p: Point| if diagonal { Point::new(p.y, p.x) } else { p };
        let (point, image) = (swap(point), swap(self.image));
        let x = scale(if horizontal { image.x - point.x } else { point.x }, self.drawn.x, image.x);
        let y = scale(if vertical { image.y - point.y } else { point.y }, self.drawn.y, image.y);
        self.at + (self.corner + Point::new(x, y)).turned(self.angle)
    }
}

fn image_size(tileset: &Tileset, id: tiled::TileId) -> Point {
    match tileset.get_tile(id).and_then(|tile| tile.image_rect) {
        Some(rect) if rect.width > 0 && rect.height > 0 => Point::whole(rect.width, rect.height),
        _ => Point::whole(tileset.tile_width, tileset.tile_height),
    }
}
