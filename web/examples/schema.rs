//! Prints the JSON Schema of all that the page reads and writes, for `web/types.sh`.

use fuda_session::protocol::{Message, Request};
use fuda_web::decks::{Deck, DeckCall};
use fuda_web::site::Site;
use fuda_web::{Call, Description, Opened, Progress};
use schemars::generate::SchemaSettings;

fn main() {
    // What Rust writes has every key that it does not skip, and what it reads may leave more out.
    let mut written = SchemaSettings::draft07().for_serialize().into_generator();
    let mut read = SchemaSettings::draft07().into_generator();
    let roots = [
        written.subschema_for::<Message>(),
        written.subschema_for::<Description>(),
        written.subschema_for::<Opened>(),
        written.subschema_for::<Progress>(),
        written.subschema_for::<Deck>(),
        written.subschema_for::<Site>(),
        read.subschema_for::<Request>(),
        read.subschema_for::<Call>(),
        read.subschema_for::<DeckCall>(),
    ];
    let mut definitions = read.take_definitions(true);
    definitions.extend(written.take_definitions(true));
    let schema = serde_json::json!({ "title": "Any", "anyOf": roots, "definitions": definitions });
    println!("{schema}");
}
