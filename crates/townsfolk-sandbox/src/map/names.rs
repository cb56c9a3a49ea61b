//! What the names, classes and properties in a map mean, however they are spelled.

use tiled::{Properties, PropertyValue};

const COLLISION: &str = "collision collisions collide collides collidable collider colliders";
const WALL: &str = "wall walls blocked blocking blocker blockers obstacle obstacles solid solids \
                    impassable unwalkable";
const FILLER: &str = "layer tile tiles object objects map meta line is";

/// Lower-case words, split at punctuation, at digits and inside `camelCase`.
fn words(name: &str) -> Vec<String> {
    let mut words: Vec<String> = Vec::new();
    let mut last = ' ';
    for c in name.chars() {
        if c.is_alphanumeric() {
            let joins = last.is_alphanumeric()
                && last.is_numeric() == c.is_numeric()
                && !(last.is_lowercase() && c.is_uppercase());
            match words.last_mut() {
                Some(word) if joins => word.extend(c.to_lowercase()),
                _ => words.push(c.to_lowercase().collect()),
            }
        }
        last = c;
    }
    words
}

fn among(word: &str, list: &str) -> bool {
    list.split(' ').any(|entry| entry == word)
}

fn mentions(name: &str, list: &str) -> bool {
    words(name).iter().any(|word| among(word, list))
}

/// How many words of `name` are left over once `key` is found in it. Zero is an exact match.
pub(super) fn extra_words(name: &str, key: &str) -> Option<usize> {
    let (name, key) = (words(name), words(key).concat());
    (0..name.len()).find_map(|first| {
        let mut rest = key.as_str();
        for (taken, word) in name[first..].iter().enumerate() {
            rest = rest.strip_prefix(word.as_str())?;
            if rest.is_empty() {
                return Some(name.len() - taken - 1);
            }
        }
        None
    })
}

/// `Walls 2` and `Tree collision` mean walls; `Wall decoration` and `No collision` do not.
pub(super) fn means_wall(name: &str) -> bool {
    !mentions(name, "no non not without")
        && (mentions(name, "collision collisions") || is_wall_word(name))
}

fn is_wall_word(name: &str) -> bool {
    let mut words = words(name);
    words.retain(|word| !among(word, FILLER) && !word.starts_with(char::is_numeric));
    let word = words.concat();
    among(&word, COLLISION) || among(&word, WALL) || among(&word, "collisionlayer collisionmap")
}

/// A layer drawn over the characters' heads.
pub(super) fn means_overhead(name: &str) -> bool {
    mentions(name, "overhead") || ["aboveplayer", "overplayer"].contains(&&*words(name).concat())
}

/// A class of object that is there to be walked into, even on a wall layer.
pub(super) fn means_passage(class: &str) -> bool {
    mentions(class, "door spawn warp teleport portal exit trigger event")
}

pub(super) fn means_start(name: &str) -> bool {
    mentions(name, "spawn spawnpoint start player")
}

/// What a layer, tile or object says about itself. `None` leaves the answer to its context.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Marks {
    pub wall: Option<bool>,
    pub opaque: Option<bool>,
}

impl Marks {
    pub const WALL: Self = Self { wall: Some(true), opaque: None };

    /// Properties decide; failing that, a name or class among `labels`.
    pub fn of(properties: &Properties, labels: &[&str]) -> Self {
        let (mut wall, mut opaque) = (None, None);
        // `max` makes the answer independent of the properties' hash order.
        for (name, value) in properties {
            if let PropertyValue::ClassValue { properties, .. } = value {
                let members = Self::of(properties, &[]);
                (wall, opaque) = (wall.max(members.wall), opaque.max(members.opaque));
                continue;
            }
            match words(name).concat().as_str() {
                "blockssight" => opaque = opaque.max(truth(value)),
                "walkable" | "passable" => wall = wall.max(truth(value).map(|open| !open)),
                _ if is_wall_word(name) => wall = wall.max(truth(value)),
                _ => {}
            }
        }
        Self { wall: wall.or(labels.iter().any(|label| means_wall(label)).then_some(true)), opaque }
    }

    pub fn or(self, context: Self) -> Self {
        Self { wall: self.wall.or(context.wall), opaque: self.opaque.or(context.opaque) }
    }

    pub fn is_wall(self) -> bool {
        self.wall == Some(true)
    }

    pub fn is_opaque(self) -> bool {
        self.opaque.unwrap_or(self.is_wall())
    }
}

fn truth(value: &PropertyValue) -> Option<bool> {
    let PropertyValue::StringValue(text) = value else { return None };
    match text.trim().to_lowercase().as_str() {
        "true" | "yes" => Some(true),
        "false" | "no" => Some(false),
        number => number.parse::<i64>().ok().map(|number| number != 0),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_match_whole_words_in_any_spelling() {
        assert_eq!(extra_words("North-Cottage", "north_cottage"), Some(0));
        assert_eq!(extra_words("Gate House", "gatehouse"), Some(0));
        assert_eq!(extra_words("To Hurnscald Forge", "forge"), Some(2));
        assert_eq!(extra_words("oldMill2", "mill"), Some(2));
        assert_eq!(extra_words("Forget me not", "forge"), None);
        assert_eq!(extra_words("anything", ""), None);
    }

    #[test]
    fn only_names_that_say_wall_mean_wall() {
        for name in ["COLLISIONS", "Walls 2", "collisionLayer", "collision-line", "Obstacles"] {
            assert!(means_wall(name), "{name}");
        }
        for name in ["", "Wall decoration", "No Collision", "Wallpaper", "Tile Layer 1"] {
            assert!(!means_wall(name), "{name}");
        }
    }
}
