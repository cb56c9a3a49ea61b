//! Unpacks the cells of a tile layer, and checks that there are as many as the layer says.
//!
//! The `tiled` crate panics on a short layer, inflates without limit and needs C for zstd.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};

/// Tiled may leave this flag set on a map that was once hexagonal.
const HEX_ROTATION: u32 = 1 << 28;

/// Rewrites exactly `count` cells as uncompressed base64.
pub(super) fn unpack(
    text: &str,
    encoding: &str,
    compression: &str,
    count: u64,
) -> Result<String, String> {
    let cells: Vec<u32> = match encoding {
        "csv" | "" => text
            .split(|c: char| c == ',' || c.is_whitespace())
            .filter(|cell| !cell.is_empty())
            .map(|cell| cell.parse().map_err(|_| format!("`{cell:.20}` is not a tile number")))
            .collect::<Result<_, _>>()?,
        "base64" => inflate(text, compression, (count + 1) * 4)
            .map_err(|error| format!("its tile data is damaged: {error}"))?
            .chunks_exact(4)
            .map(|cell| u32::from_le_bytes([cell[0], cell[1], cell[2], cell[3]]))
            .collect(),
        other => return Err(format!("unknown encoding `{other}`")),
    };
    match cells.len() as u64 {
        found if found < count => Err(format!("has {found} tiles but its size needs {count}")),
        found if found > count => Err(format!("has more than the {count} tiles its size allows")),
        _ => {
            let bytes = cells.iter().flat_map(|cell| (cell & !HEX_ROTATION).to_le_bytes());
            Ok(BASE64_STANDARD.encode(bytes.collect::<Vec<_>>()))
        }
    }
}

fn inflate(text: &str, method: &str, limit: u64) -> Result<Vec<u8>, Box<dyn std::error::Error>> {
    let packed = BASE64_STANDARD.decode(text.split_whitespace().collect::<String>())?;
    let packed = packed.as_slice();
    let reader: Box<dyn Read> = match method {
        "" => Box::new(packed),
        "zlib" => Box::new(flate2::bufread::ZlibDecoder::new(packed)),
        "gzip" => Box::new(flate2::bufread::GzDecoder::new(packed)),
        "zstd" => Box::new(ruzstd::decoding::StreamingDecoder::new(packed)?),
        other => return Err(format!("unknown compression `{other}`").into()),
    };
    let mut bytes = Vec::new();
    reader.take(limit).read_to_end(&mut bytes)?;
    Ok(bytes)
}
