//! `docs/online.schema.json`.

use fuda_online::protocol::Notice;

use super::*;

/// With `FUDA_BLESS=1`, this writes the file afresh.
#[test]
fn the_schema_is_that_of_the_types() {
    let settings = schemars::generate::SchemaSettings::draft2020_12();
    let mut generator = settings.clone().into_generator();
    let either = [
        generator.subschema_for::<Notice>(),
        generator.subschema_for::<Command>(),
    ];
    let schema = json!({
        "$schema": settings.meta_schema,
        "title": "What a fuda room adds to the protocol of a session",
        "anyOf": either,
        "$defs": generator.definitions(),
    });
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/online.schema.json");
    if std::env::var_os("FUDA_BLESS").is_some() {
        std::fs::write(path, format!("{schema:#}\n")).unwrap();
    }
    let stored: Value = serde_json::from_slice(&std::fs::read(path).unwrap()).unwrap();
    assert!(stored == schema, "run this test with FUDA_BLESS=1");
}
