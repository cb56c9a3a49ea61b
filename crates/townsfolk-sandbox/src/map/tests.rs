//! The contract of the module, stated from the outside: a TMX text in, walls and sites out.

use std::collections::BTreeSet;
use std::io::Write;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::*;

const VILLAGE: &str = include_str!("../../../../packs/village/village.tmx");
const PLACES: &str = "square tavern market bakery smithy mill chapel farm woods jetty apothecary \
    manor gatehouse weavery north_cottage east_cottage south_cottage west_cottage longhouse hut";

/// Tile 1 is plain, 2 collides, 3 is water, 4 is two cells high and solid at the top, and 5 is a door.
const TILESETS: &str = r#"<tileset firstgid="1" tilewidth="10" tileheight="10">
    <image source="absent.png"/>
    <tile id="1"><properties><property name="Collides" value="TRUE"/>
      <property name="tint" type="color" value=""/></properties></tile>
    <tile id="2" class="water"><properties><property name="collides" type="bool" value="true"/>
      <property name="blocks_sight" type="bool" value="false"/></properties></tile></tileset>
    <tileset firstgid="4" tilewidth="10" tileheight="20">
    <tile id="0"><objectgroup><object width="10" height="10"/></objectgroup></tile>
    <tile id="1" type="door"/></tileset>"#;

fn tmx(width: usize, height: usize, body: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="{width}" height="{height}"
            tilewidth="10" tileheight="10">{TILESETS}{body}</map>"#
    )
}

fn layer(name: &str, width: usize, height: usize, csv: &str) -> String {
    format!(
        r#"<layer name="{name}" width="{width}" height="{height}">
            <data encoding="csv">{csv}</data></layer>"#
    )
}

/// A map from rows of `#`, `~` and `.` separated by spaces.
fn drawn(rows: &str, objects: &str) -> Map {
    let (width, height) = (rows.find(' ').unwrap_or(rows.len()), rows.split(' ').count());
    let csv = rows.replace('.', "1,").replace('#', "2,").replace('~', "3,");
    let ground = layer("Ground", width, height, &csv);
    parse(&tmx(width, height, &format!("{ground}<objectgroup>{objects}</objectgroup>")))
}

fn parse(tmx: &str) -> Map {
    Map::parse(tmx.as_bytes()).unwrap()
}

fn refusal(tmx: &str) -> String {
    Map::parse(tmx.as_bytes()).unwrap_err().to_string()
}

fn walls(tmx: &str) -> String {
    let map = parse(tmx);
    let square = |x, y| if map.is_open(Tile::new(x, y)) { '.' } else { '#' };
    let row = |y| (0..map.squares.width).map(|x| square(x, y)).collect::<String>();
    (0..map.squares.height).map(row).collect::<Vec<_>>().join(" ")
}

fn walls_of(object: &str) -> String {
    walls(&tmx(4, 4, &format!(r#"<objectgroup name="Collisions">{object}</objectgroup>"#)))
}

fn places() -> Vec<&'static str> {
    PLACES.split(' ').collect()
}

fn assert_sound(map: &Map, layout: &Layout) {
    let mut taken = BTreeSet::new();
    for (index, site) in layout.sites().iter().enumerate() {
        assert_eq!(site.spots[0], site.centre);
        assert!(site.spots.is_sorted_by_key(|spot| spot.squared_distance(site.centre)));
        for &spot in &site.spots {
            assert!(map.is_open(spot) && map.sees(site.centre, spot, 6) && taken.insert(spot));
            assert_eq!(layout.site_at(spot), Some(index));
        }
        for from in layout.sites().iter().filter_map(|other| other.spots.last().copied()) {
            let (mut at, mut steps) = (from, 0);
            for next in layout.route(from, index) {
                assert!(at.squared_distance(next) <= 2 && map.is_open(next));
                assert!(map.is_open(Tile::new(at.x, next.y)));
                assert!(map.is_open(Tile::new(next.x, at.y)));
                (at, steps) = (next, steps + 1);
            }
            assert_eq!((at, Some(steps)), (site.centre, layout.distance(from, index)));
        }
    }
}

#[test]
fn a_wall_layer_is_known_by_its_name_class_property_or_group() {
    let plain = layer("Things", 2, 1, "0,1");
    let property = r#"<properties><property name="collides" value="1"/></properties><data"#;
    for body in [
        layer("COLLISION", 2, 1, "0,1"),
        plain.replace("name=", r#"visible="0" class="Walls" name="#),
        plain.replace("<data", property),
        format!(r#"<group name="obstacles">{plain}</group>"#),
    ] {
        assert_eq!(walls(&tmx(2, 1, &body)), ".#", "{body}");
    }
    assert!(!parse(&tmx(2, 1, &plain)).has_walls());
    assert_eq!(walls(&tmx(2, 1, &layer("Above Player", 2, 1, "2,2"))), "..");
}

#[test]
fn the_first_tile_of_a_two_tile_collision_set_is_open() {
    let set = r#"<tileset firstgid="9" name="collision" tilewidth="10" tileheight="10">
        <image source="c.png" width="20" height="10"/></tileset>"#;
    let map = |csv| tmx(3, 1, &format!("{set}{}", layer("Collision", 3, 1, csv)));
    assert_eq!(walls(&map("0,9,10")), "..#");
    assert_eq!(walls(&map("0,9,9")), ".##");
}

#[test]
fn objects_cover_the_tiles_under_them() {
    for (object, expected) in [
        (r#"<object x="10" y="10" width="20" height="10"/>"#, ".... .##. .... ...."),
        (r#"<object x="20" width="30" height="10" rotation="90"/>"#, ".#.. .#.. .#.. ...."),
        (r#"<object width="40" height="40"><ellipse/></object>"#, ".##. #### #### .##."),
        (r#"<object><polygon points="0,0 32,0 0,32"/></object>"#, "###. ##.. #... ...."),
        (r#"<object><polyline points="5,5 35,5 35,29"/></object>"#, "#### ...# ...# ...."),
        (r#"<object y="11" width="40" height="2"/>"#, ".... #### .... ...."),
        (r#"<object x="11" y="1" width="2" height="2"/>"#, ".#.. .... .... ...."),
        (r#"<object gid="1" x="10" y="30" width="10" height="20"/>"#, ".... .#.. .#.. ...."),
        (r#"<object gid="4" x="10" y="30"/>"#, ".... .#.. .... ...."),
        (r#"<object x="15" y="15"><point/></object>"#, ".... .... .... ...."),
        (r#"<object gid="5" x="10" y="30"/>"#, ".... .... .... ...."),
        (r#"<object class="door" width="10" height="10"/>"#, ".... .... .... ...."),
    ] {
        assert_eq!(walls_of(object), expected, "{object}");
    }
}

#[test]
fn offsets_add_up_through_groups() {
    let body = r#"<group offsetx="10"><objectgroup offsetx="10">
        <object class="Collision" width="10" height="10"/></objectgroup></group>"#;
    assert_eq!(walls(&tmx(4, 1, body)), "..#.");
    let moved = format!(r#"<group offsetx="10">{}</group>"#, layer("Walls", 2, 1, "1,0"));
    assert_eq!(walls(&tmx(2, 1, &moved)), ".#");
}

#[test]
fn a_tiles_collision_shape_follows_its_image() {
    assert_eq!(walls(&tmx(1, 2, &layer("Trees", 1, 2, "0,4"))), "# .");
    let upside_down = format!("0,{}", 4 | 1 << 30);
    assert_eq!(walls(&tmx(1, 2, &layer("Trees", 1, 2, &upside_down))), ". #");
}

#[test]
fn every_encoding_gives_the_same_walls() {
    let raw = [1, 0, 0, 0, 2, 0, 0, 0x90];
    let mut zlib = flate2::write::ZlibEncoder::new(vec![], Default::default());
    let mut gzip = flate2::write::GzEncoder::new(vec![], Default::default());
    zlib.write_all(&raw).and(gzip.write_all(&raw)).unwrap();
    let zstd = ruzstd::encoding::compress_to_vec(
        raw.as_slice(),
        ruzstd::encoding::CompressionLevel::Fastest,
    );
    let map = |data: &str| tmx(2, 1, &format!(r#"<layer width="2" height="1">{data}</layer>"#));
    let (zlib, gzip) = (zlib.finish().unwrap(), gzip.finish().unwrap());
    for (method, bytes) in [("", raw.into()), ("zlib", zlib), ("gzip", gzip), ("zstd", zstd)] {
        let text = BASE64_STANDARD.encode(bytes);
        let data = format!(r#"<data encoding="base64" compression="{method}"> {text} </data>"#);
        assert_eq!(walls(&map(&data)), ".#", "{method}");
    }
    assert_eq!(walls(&map(r#"<data><tile/><tile gid="2"/></data>"#)), ".#");
}

#[test]
fn an_infinite_map_ends_where_its_tiles_do() {
    let body = r#"<layer width="9" height="9"><data encoding="csv">
        <chunk x="-2" y="-1" width="4" height="2">1,2,1,1, 1,1,1,0</chunk></data></layer>
        <objectgroup><object type="wall" x="-20" width="10" height="10"/></objectgroup>"#;
    assert_eq!(walls(&tmx(9, 9, body).replace("<map", r#"<map infinite="1""#)), ".#.. #..#");
}

#[test]
fn isometric_objects_are_measured_in_tile_heights() {
    let body = r#"<objectgroup name="Walls"><object x="10" width="20" height="10"/>
        <object gid="1" x="10" y="30"/></objectgroup>"#;
    let map = tmx(3, 3, body).replacen(r#"tilewidth="10""#, r#"tilewidth="20""#, 1);
    assert_eq!(walls(&map.replace("orthogonal", "isometric")), ".## ... #..");
}

#[test]
fn a_staggered_map_keeps_its_neighbours() {
    let map = tmx(2, 3, &layer("Ground", 2, 3, "1,1, 1,2, 1,1"));
    assert_eq!(walls(&map.replace("orthogonal", "staggered")), "#.# ... #.#");
}

#[test]
fn a_missing_tileset_matters_only_if_it_might_mark_walls() {
    let map = |name, csv| {
        let absent = r#"<tileset firstgid="9" source="absent.tsx"></tileset>"#;
        tmx(2, 1, &format!("{absent}{}{}", layer("Ground", 2, 1, "9,9"), layer(name, 2, 1, csv)))
    };
    assert_eq!(walls(&map("Collision", "0,9")), ".#");
    assert!(refusal(&map("Trees", "0,0")).contains("absent.tsx"));
    assert!(refusal(&map("Trees", "0,2")).contains("absent.tsx"));
}

#[test]
fn tilesets_and_templates_are_found_beside_the_map() {
    let folder = std::env::temp_dir().join(format!("townsfolk-map-{}", std::process::id()));
    std::fs::create_dir_all(&folder).unwrap();
    let body = r#"<objectgroup><object template="rock.tx" x="10" y="10"/></objectgroup>"#;
    let template = r#"<template><tileset firstgid="1" source="set.tsx"/>
        <object template="rock.tx" gid="1"/></template>"#;
    let set = r#"<tileset tilewidth="10" tileheight="10"><tile id="0" class="wall"/></tileset>"#;
    for (name, text) in [("a.tmx", &*tmx(2, 1, body)), ("rock.tx", template), ("set.tsx", set)] {
        std::fs::write(folder.join(name), text).unwrap();
    }
    let map = Map::load(&folder.join("a.tmx"));
    std::fs::remove_dir_all(&folder).unwrap();
    assert!(!map.unwrap().is_open(Tile::new(1, 0)));
    assert!(refusal(&tmx(2, 1, body)).contains("rock.tx"));
}

#[test]
fn refusals_name_the_cause() {
    for (tmx, cause) in [
        ("{}".into(), "not a Tiled XML file"),
        (tmx(100_000, 100_000, ""), "over the limit"),
        (tmx(0, 0, ""), "no tiles"),
        (tmx(2, 1, &layer("Walls", 2, 1, "1")), "layer `Walls`: has 1 tiles"),
        (tmx(2, 1, &layer("Walls", 2, 1, "1,x")), "`x` is not a tile number"),
        (tmx(2, 1, &"<group>".repeat(9999)), "nested"),
        (tmx(2, 1, "").replace("</map>", ""), "ends too soon"),
        (tmx(2, 1, "").replace("orthogonal", "hexagonal"), "hexagonal maps"),
    ] {
        assert!(refusal(&tmx).contains(cause), "{}", refusal(&tmx));
    }
    let missing = Map::load(Path::new("absent.tmx")).unwrap_err();
    assert!(missing.to_string().starts_with("absent.tmx: cannot be read"));
    let cramped = drawn(".#.", "").lay_out(&["a", "b"]).unwrap_err();
    assert!(cramped.to_string().contains("too few for 2 places"));
}

#[test]
fn no_number_in_a_map_causes_a_panic() {
    let objects = r#"<objectgroup name="Walls" offsetx="1">
        <object name="a" gid="4" x="1" y="1" width="9" height="9" rotation="9"/>
        <object x="1" y="1" width="9" height="9" rotation="9"><ellipse/></object></objectgroup>"#;
    let sound = tmx(2, 2, &(layer("Ground", 2, 2, "1,2,3,4") + objects));
    let parts: Vec<&str> = sound.split('"').collect();
    for index in (1..parts.len()).step_by(2) {
        for value in ["0", "-1", "4294967295", "2147483647", "1e38", "-1e38", "NaN", ""] {
            let mut parts = parts.clone();
            parts[index] = value;
            let _ = Map::parse(parts.join("\"").as_bytes()).map(|map| map.lay_out(&["a"]));
        }
    }
}

#[test]
fn a_byte_order_mark_and_crlf_change_nothing() {
    assert_eq!(parse(&format!("\u{feff}{}", VILLAGE.replace('\n', "\r\n"))), parse(VILLAGE));
}

#[test]
fn sight_crosses_water_but_not_walls_or_their_corners() {
    let map = drawn(".~.#. ....# .....", "");
    let sees = |x, y, to_x, to_y, range| map.sees(Tile::new(x, y), Tile::new(to_x, to_y), range);
    assert!(sees(0, 0, 2, 0, 2) && !sees(0, 0, 2, 0, 1));
    assert!(!sees(2, 0, 4, 0, 9) && !sees(3, 1, 4, 0, 9));
    assert!(!sees(0, 0, i32::MIN, i32::MAX, u32::MAX));
    assert_eq!(map.ground(Tile::new(1, 0)), Some("water"));
}

#[test]
fn sight_is_symmetric() {
    let map = drawn("........ ..#..#.. ........ .#...... ....##.. ........ ..#...#.", "");
    for a in map.squares.area().tiles() {
        for b in map.squares.area().tiles() {
            assert_eq!(map.sees(a, b, 7), map.sees(b, a, 7));
        }
    }
}

#[test]
fn an_exact_name_beats_a_name_that_contains_the_key() {
    let objects = r#"<object name="To Old Forge" x="15" y="5"/><object name="FORGE" x="55" y="5"/>
        <object name="The Inn" x="95" y="5"/>"#;
    let layout = drawn("............", objects).lay_out(&["inn", "other", "forge"]).unwrap();
    let names: Vec<_> = layout.sites().iter().filter_map(|site| site.object.as_deref()).collect();
    assert_eq!(names, ["The Inn", "To Old Forge", "FORGE"]);
}

#[test]
fn a_spawn_point_outweighs_a_larger_margin() {
    let rows = "........#.... ".repeat(5);
    let map = drawn(rows.trim(), r#"<object name="Spawn" x="115" y="25"/>"#);
    let layout = map.lay_out(&["a", "b"]).unwrap();
    assert!(layout.sites().iter().all(|site| site.centre.x > 8));
    assert_eq!(layout.distance(Tile::new(0, 0), 0), None);
    assert_eq!(layout.route(Tile::new(0, 0), 0).count(), 0);
    assert_sound(&map, &layout);
}

#[test]
fn places_can_fill_every_tile() {
    let map = drawn("... .#.", "");
    assert_sound(&map, &map.lay_out(&["a", "a", "b", "c", ""]).unwrap());
}

#[test]
fn the_village_names_every_place_and_keeps_its_rooms_private() {
    let map = parse(VILLAGE);
    let layout = map.lay_out(&places()).unwrap();
    assert_sound(&map, &layout);
    assert_eq!(map.landmarks.len(), places().len());
    let outdoors = |&tile: &Tile| !matches!(map.ground(tile), Some("floor" | "door" | "wall"));
    for (site, key) in layout.sites().iter().zip(places()) {
        assert_eq!(site.object.as_deref(), Some(key));
        assert!(site.spots.len() >= 12, "{key}");
        if !["square", "market", "farm", "woods", "jetty"].contains(&key) {
            let mut outside = Area::of(site.centre).grown(9).tiles().filter(outdoors);
            assert!(outside.all(|tile| site.spots.iter().all(|&spot| !map.sees(tile, spot, 99))));
        }
    }
}

#[test]
#[ignore = "needs the maps in TOWNSFOLK_CORPUS"]
fn real_towns_have_room_for_the_villages_places() {
    let corpus = PathBuf::from(std::env::var_os("TOWNSFOLK_CORPUS").expect("TOWNSFOLK_CORPUS"));
    for (file, street, margin) in [
        ("tuxemon/maps/taba_town.tmx", Tile::new(43, 46), Tile::new(5, 30)),
        ("tuxemon/maps/cotton_town.tmx", Tile::new(14, 39), Tile::new(39, 39)),
        ("phaser/tuxemon-town.tmx", Tile::new(11, 38), Tile::new(35, 5)),
        ("mana-world/maps/009-1.tmx", Tile::new(48, 54), Tile::new(5, 5)),
    ] {
        let map = Map::load(&corpus.join("maps").join(file)).unwrap();
        let layout = map.lay_out(&places()).unwrap();
        assert_sound(&map, &layout);
        assert!(layout.distance(street, 0).is_some(), "{file}");
        assert!(layout.distance(margin, 0).is_none(), "{file}");
        assert!(layout.sites().iter().all(|site| site.spots.len() >= 6), "{file}");
    }
}
