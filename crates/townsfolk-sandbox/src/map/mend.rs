//! Rewrites a Tiled file into the strict form that the `tiled` crate reads without panicking.
//!
//! Sizes are checked here, before anything is allocated for them. Attributes that the crate
//! insists on and Tiled does not are filled in, and parts that only affect drawing are dropped.

use std::collections::BTreeMap;
use std::error::Error;

use quick_xml::events::{BytesStart, BytesText, Event};
use quick_xml::{Reader, Writer};

use super::error::{MAX_CELLS, MAX_FILE_MIB, check_size};
use super::{Cause, cells};

/// The `tiled` crate recurses once for each level.
const MAX_DEPTH: usize = 32;

type Attributes = BTreeMap<String, String>;
type Outcome<T> = Result<T, Box<dyn Error>>;

pub(super) struct Mended {
    pub xml: Vec<u8>,
    /// The `source` of each external tileset.
    pub tilesets: Vec<String>,
}

/// Mends a document whose root element must be `root`.
pub(super) fn mend(bytes: &[u8], root: &str) -> Result<Mended, Cause> {
    if bytes.len() as u64 > MAX_FILE_MIB << 20 {
        return Err(Cause::FileTooLarge);
    }
    let mut reader = Reader::from_str(str::from_utf8(bytes)?);
    reader.expand_empty_elements(true);
    let start = loop {
        match reader.read_event() {
            Ok(Event::Start(start)) if start.local_name().as_ref() == root.as_bytes() => {
                break start;
            }
            Ok(Event::Start(_) | Event::Eof) | Err(_) => return Err(Cause::NotTiled),
            Ok(_) => {}
        }
    };
    let writer = Writer::new(Vec::new());
    let mut mender = Mender { reader, writer, root, tilesets: vec![], infinite: false, cells: 0 };
    match mender.element(&start, &Attributes::new(), 0) {
        Ok(()) => Ok(Mended { xml: mender.writer.into_inner(), tilesets: mender.tilesets }),
        Err(problem) => {
            let read = bytes.iter().take(mender.reader.buffer_position());
            let line = 1 + read.filter(|&&byte| byte == b'\n').count();
            Err(Cause::Malformed { line, problem: problem.to_string() })
        }
    }
}

struct Mender<'a> {
    reader: Reader<&'a [u8]>,
    writer: Writer<Vec<u8>>,
    root: &'a str,
    tilesets: Vec<String>,
    infinite: bool,
    cells: u64,
}

impl Mender<'_> {
    fn element(&mut self, start: &BytesStart, parent: &Attributes, depth: usize) -> Outcome<()> {
        if depth > MAX_DEPTH {
            return Err(format!("elements are nested more than {MAX_DEPTH} deep").into());
        }
        let name = str::from_utf8(start.local_name().into_inner())?;
        let mut own = attributes(start)?;
        match name {
            "imagelayer" | "wangsets" | "animation" | "text" => return self.skip(start),
            // Values are read as text: the crate fails the whole map over one unset colour.
            "property" if get(&own, "type") != "class" => own.retain(|key, _| key != "type"),
            "map" => {
                self.infinite = get(&own, "infinite") == "1";
                if !self.infinite {
                    check_size(number(&own, "width")?, number(&own, "height")?)?;
                }
                fill(&mut own, &[("version", "1.0")]);
            }
            "tileset" if own.contains_key("source") && depth > 0 => {
                own.retain(|key, _| key == "source" || key == "firstgid");
                self.tilesets.push(get(&own, "source").to_owned());
                // The crate does not read a reference to its end.
                let tag = BytesStart::new(name).with_attributes(pairs(&own));
                self.writer.write_event(Event::Empty(tag))?;
                return self.skip(start);
            }
            // The crate only uses these to allocate a blank entry for every tile.
            "tileset" => own.extend(["tilecount", "columns"].map(|key| (key.into(), "0".into()))),
            "image" => fill(&mut own, &[("source", ""), ("width", "0"), ("height", "0")]),
            "object" => {
                // The crate lets a template's `type` beat an instance's `class`.
                if let Some(class) = own.remove("class") {
                    own.entry("type".into()).or_insert(class);
                }
                // Only maps use templates, so a template cannot include itself.
                if self.root != "map" {
                    own.remove("template");
                }
            }
            "data" if !parent.contains_key("source") => {
                let layer = get(parent, "name");
                return self.data(&own, parent).map_err(|e| format!("layer `{layer}`: {e}").into());
            }
            _ => {}
        }
        let tag = BytesStart::new(name).with_attributes(pairs(&own));
        self.writer.write_event(Event::Start(tag.borrow()))?;
        loop {
            match self.next()? {
                Event::Start(child) => self.element(&child, &own, depth + 1)?,
                Event::End(_) => return Ok(self.writer.write_event(Event::End(tag.to_end()))?),
                _ => {}
            }
        }
    }

    fn data(&mut self, data: &Attributes, layer: &Attributes) -> Outcome<()> {
        let tag = BytesStart::new("data").with_attributes([("encoding", "base64")]);
        self.writer.write_event(Event::Start(tag.borrow()))?;
        if self.infinite {
            self.chunks(data)?;
        } else {
            self.cells(data, layer)?;
        }
        Ok(self.writer.write_event(Event::End(tag.to_end()))?)
    }

    fn chunks(&mut self, data: &Attributes) -> Outcome<()> {
        loop {
            match self.next()? {
                Event::Start(chunk) => {
                    let own = attributes(&chunk)?;
                    if number::<i32>(&own, "x")?.unsigned_abs() > 1 << 20
                        || number::<i32>(&own, "y")?.unsigned_abs() > 1 << 20
                    {
                        return Err("a chunk is over a million tiles from the origin".into());
                    }
                    self.writer.write_event(Event::Start(chunk.borrow()))?;
                    self.cells(data, &own)?;
                    self.writer.write_event(Event::End(chunk.to_end()))?;
                }
                Event::Text(text) if !text.trim_ascii().is_empty() => {
                    return Err("the map is infinite but its tiles are not in chunks".into());
                }
                Event::End(_) => return Ok(()),
                _ => {}
            }
        }
    }

    fn cells(&mut self, data: &Attributes, size: &Attributes) -> Outcome<()> {
        let (width, height) = (number(size, "width")?, number(size, "height")?);
        let count = check_size(width, height)?;
        // The crate stores infinite layers in blocks of 16 x 16.
        self.cells += width.max(16) * height.max(16);
        if self.cells > MAX_CELLS {
            return Err(format!("the layers hold over {MAX_CELLS} tiles in all").into());
        }
        let mut text = String::new();
        loop {
            match self.next()? {
                Event::Text(part) => text += &part.unescape()?,
                Event::CData(part) => text += str::from_utf8(&part)?,
                // The oldest format has one element for each cell.
                Event::Start(tile) if tile.local_name().as_ref() == b"tile" => {
                    text += attributes(&tile)?.get("gid").map_or("0", String::as_str);
                    text.push(',');
                    self.skip(&tile)?;
                }
                Event::Start(_) => return Err("has chunks, but the map is not infinite".into()),
                Event::End(_) => break,
                _ => {}
            }
        }
        let plain = cells::unpack(&text, get(data, "encoding"), get(data, "compression"), count)?;
        Ok(self.writer.write_event(Event::Text(BytesText::from_escaped(plain)))?)
    }

    fn next(&mut self) -> Outcome<Event<'static>> {
        match self.reader.read_event()? {
            Event::Eof => Err("the file ends too soon".into()),
            event => Ok(event.into_owned()),
        }
    }

    fn skip(&mut self, start: &BytesStart) -> Outcome<()> {
        self.reader.read_to_end(start.name())?;
        Ok(())
    }
}

fn attributes(start: &BytesStart) -> Outcome<Attributes> {
    let mut all = Attributes::new();
    for attribute in start.attributes() {
        let attribute = attribute?;
        let key = str::from_utf8(attribute.key.as_ref())?;
        // The crate ignores prefixes, so `a:width` would get past the checks as a second `width`.
        if !key.contains(':') {
            all.insert(key.to_owned(), attribute.unescape_value()?.into_owned());
        }
    }
    Ok(all)
}

fn pairs(attributes: &Attributes) -> impl Iterator<Item = (&str, &str)> {
    attributes.iter().map(|(key, value)| (key.as_str(), value.as_str()))
}

fn get<'a>(attributes: &'a Attributes, key: &str) -> &'a str {
    attributes.get(key).map_or("", String::as_str)
}

fn number<T: std::str::FromStr>(attributes: &Attributes, key: &str) -> Outcome<T> {
    let value = get(attributes, key);
    value.parse().map_err(|_| format!("`{key}` must be a whole number, not `{value}`").into())
}

fn fill(attributes: &mut Attributes, defaults: &[(&str, &str)]) {
    for &(key, value) in defaults {
        attributes.entry(key.into()).or_insert_with(|| value.into());
    }
}
