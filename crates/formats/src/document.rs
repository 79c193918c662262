//! A JSON object written with one row, object or warp to a line, so that diffs read well.

use serde::Serialize;

pub struct Document(Vec<u8>);

impl Document {
    pub fn new() -> Self {
        Self(b"{".to_vec())
    }

    fn key(&mut self, name: &str) -> serde_json::Result<()> {
        let comma: &[u8] = if self.0.len() > 1 { b",\n  " } else { b"\n  " };
        self.0.extend(comma);
        serde_json::to_writer(&mut self.0, name)?;
        self.0.extend(b": ");
        Ok(())
    }

    pub fn field(&mut self, name: &str, value: impl Serialize) -> serde_json::Result<()> {
        self.key(name)?;
        serde_json::to_writer(&mut self.0, &value)
    }

    pub fn list<T: Serialize>(&mut self, name: &str, items: impl IntoIterator<Item = T>) -> serde_json::Result<()> {
        self.lines(name, *b"[]", items, |json, item| serde_json::to_writer(json, &item))
    }

    pub fn table<K: Serialize, V: Serialize>(
        &mut self,
        name: &str,
        pairs: impl IntoIterator<Item = (K, V)>,
    ) -> serde_json::Result<()> {
        self.lines(name, *b"{}", pairs, |json, (key, value)| {
            serde_json::to_writer(&mut *json, &key)?;
            json.extend(b": ");
            serde_json::to_writer(json, &value)
        })
    }

    fn lines<T>(
        &mut self,
        name: &str,
        [open, close]: [u8; 2],
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Vec<u8>, T) -> serde_json::Result<()>,
    ) -> serde_json::Result<()> {
        self.key(name)?;
        self.0.push(open);
        let start = self.0.len();
        for item in items {
            let comma: &[u8] = if self.0.len() > start { b",\n    " } else { b"\n    " };
            self.0.extend(comma);
            write(&mut self.0, item)?;
        }
        if self.0.len() > start {
            self.0.extend(b"\n  ");
        }
        self.0.push(close);
        Ok(())
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.0.extend(b"\n}\n");
        self.0
    }
}

/// An iterator written as a list, without being collected first.
pub struct Each<I>(pub I);

impl<I: Iterator<Item: Serialize> + Clone> Serialize for Each<I> {
    fn serialize<S: serde::Serializer>(&self, json: S) -> Result<S::Ok, S::Error> {
        json.collect_seq(self.0.clone())
    }
}
