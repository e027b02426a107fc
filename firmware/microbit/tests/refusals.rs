//! An engine built without a part refuses the packs that need it.

use fuda_core::Rules;
use fuda_core::pack::PackError;

#[test]
fn the_part_that_is_missing_is_named() {
    for feature in ["destroy", "hands", "marks", "melds", "poker"] {
        let pack = std::fs::read(format!("{}/{feature}.pack", env!("OUT_DIR"))).unwrap();
        assert_eq!(
            Rules::load(&pack).err(),
            Some(PackError::Unsupported(feature))
        );
    }
}
