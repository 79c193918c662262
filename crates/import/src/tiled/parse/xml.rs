//! Turns `.tmx`, `.tsx` and `.tx` files into elements.

use roxmltree::{Document, Node, ParsingOptions};

use super::element::Element;
use super::error::{MAX_DEPTH, ParseError, ParseResult};
use super::property::Property;

pub(super) fn parse(text: &str) -> ParseResult<Element> {
    // Older maps name a DTD. The parser never fetches one, and limits how far entities expand.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document =
        Document::parse_with_options(text, options).map_err(|error| not_xml(text, &error))?;

    // The functions below recurse for each level, so a deeply nested file could overflow the stack.
    for node in document.descendants() {
        if node.is_element() && node.ancestors().filter(Node::is_element).count() > MAX_DEPTH {
            return Err(ParseError::too_deep(node.range().start));
        }
    }
    Ok(convert(document.root_element(), text))
}

fn not_xml(text: &str, error: &roxmltree::Error) -> ParseError {
    let lines_before = text
        .split_inclusive('\n')
        .take(error.pos().row as usize - 1);
    let line_start: usize = lines_before.map(str::len).sum();
    let letters_before = text[line_start..]
        .chars()
        .take(error.pos().col as usize - 1);
    let byte = line_start + letters_before.map(char::len_utf8).sum::<usize>();
    ParseError::at_byte(byte, format!("this is not XML: {error}"))
}

fn convert(node: Node, file_text: &str) -> Element {
    let mut element = Element::new(
        node.tag_name().name().to_owned(),
        file_text,
        node.range().start,
    );
    add_contents(&mut element, node, file_text);
    element
}

/// Copies all that `node` holds into `element`. That is the element made for the node itself or, for a
/// `<data>` node, the element of its layer.
fn add_contents(element: &mut Element, node: Node, file_text: &str) {
    for attribute in node.attributes() {
        element
            .attributes
            .push((attribute.name().to_owned(), attribute.value().to_owned()));
    }
    for child in node.children() {
        if child.is_element() {
            match child.tag_name().name() {
                "data" => add_contents(element, child, file_text),
                "properties" => add_members(&mut element.properties, child, &Property::default()),
                _ => element.children.push(convert(child, file_text)),
            }
        } else if child.is_text()
            && let Some(text) = child.text()
            && !text.trim_start().is_empty()
        {
            element.text.push_str(text);
        }
    }
}

/// Reads a `<properties>`, which holds the members of the class `owner`.
fn add_members(properties: &mut Vec<Property>, list: Node, owner: &Property) {
    for node in list.children().filter(Node::is_element) {
        let name = node.attribute("name").unwrap_or_default();
        add_values(properties, node, owner.member(name));
    }
}

/// Reads a `<property>` or an `<item>`: a plain value, or all those in a class or a list.
fn add_values(properties: &mut Vec<Property>, node: Node, property: Property) {
    let value_type = node.attribute("type").unwrap_or_default();
    if !matches!(value_type, "list" | "class") && node.first_element_child().is_none() {
        let value = plain_value(node, value_type);
        properties.push(property.with_value(value.to_owned()));
        return;
    }
    for (index, child) in node.children().filter(Node::is_element).enumerate() {
        if child.has_tag_name("item") {
            add_values(properties, child, property.item(index));
        } else {
            add_members(properties, child, &property);
        }
    }
}

/// The value of a property that is no class or list. Tiled writes a value of several lines as the node's text
/// instead of an attribute, and may leave out a value that is the default of its type.
fn plain_value<'a>(node: Node<'a, '_>, value_type: &str) -> &'a str {
    let default = match value_type {
        "bool" => "false",
        "int" | "float" | "object" => "0",
        _ => "",
    };
    node.attribute("value").or(node.text()).unwrap_or(default)
}
