//! Prints the JSON Schema of all that the page reads and writes, for `web/types.sh`.

use fuda_online::protocol::{Command, Notice};
use fuda_session::protocol::{Message, Request};
use fuda_web::decks::{Deck, DeckCall};
use fuda_web::relay::{RelayCall, RelayProgress};
use fuda_web::site::Site;
use fuda_web::{Call, Description, Opened, Progress};
use schemars::Schema;
use schemars::generate::SchemaSettings;
use schemars::transform::{RecursiveTransform, Transform};

/// `json2ts` drops the keys beside an `allOf`, such as the tag of a variant that holds a struct.
fn keep_tag(schema: &mut Schema) {
    if let Some(serde_json::Value::Array(mut parts)) = schema.get("allOf").cloned()
        && schema.get("properties").is_some()
    {
        schema.remove("allOf");
        parts.push(schema.clone().to_value());
        *schema = schemars::json_schema!({ "allOf": parts });
    }
}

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
        written.subschema_for::<Notice>(),
        written.subschema_for::<RelayProgress>(),
        read.subschema_for::<RelayCall>(),
        read.subschema_for::<Command>(),
        read.subschema_for::<Request>(),
        read.subschema_for::<Call>(),
        read.subschema_for::<DeckCall>(),
    ];
    let mut definitions = read.take_definitions(true);
    definitions.extend(written.take_definitions(true));
    for definition in definitions.values_mut().flat_map(<&mut Schema>::try_from) {
        RecursiveTransform(keep_tag).transform(definition);
    }
    let schema = serde_json::json!({ "title": "Any", "anyOf": roots, "definitions": definitions });
    println!("{schema}");
}
