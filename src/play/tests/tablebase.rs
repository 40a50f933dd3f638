//! Building tablebase files into a folder, and finding them there.

use std::fs;
use std::path::PathBuf;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use crate::engine::ai::Engine;
use crate::engine::search::{Searchable, Wdl};
use crate::engine::sets::american::American;
use crate::engine::sets::tablebase::packed::{ENTRIES_PER_BLOCK, WdlTable, pack_block};
use crate::engine::sets::tablebase::{Damage, Flaw, Material, Tablebase};
use crate::engine::sets::{EvalData, RuleSet};
use crate::engine::tests::plain_solver::{check_slice, counts, material_named, random_ending};
use crate::engine::tests::rng;
use crate::play::tablebase::{self, TablebaseStatus, Unusable};
use crate::store::Folders;
use crate::store::tablebase::TablebaseFolder;

fn status(folders: &Folders, names: &[&str]) -> TablebaseStatus {
    let wanted = names.iter().map(|name| material_named(name)).collect();
    TablebaseStatus::of_only(TablebaseFolder::of(folders).unwrap(), wanted)
}

fn build(status: &TablebaseStatus, threads: usize) -> Vec<f64> {
    let mut shares = Vec::new();
    let report = &mut |progress: tablebase::BuildStatus| shares.push(progress.share);
    assert!(status.build(threads, &AtomicBool::new(false), report).unwrap());
    shares
}

fn assert_is_embedded(status: &TablebaseStatus, name: &str) {
    let built = fs::read(status.folder.file(material_named(name))).unwrap();
    let embedded = include_bytes!("../../../assets/wdl.bin");
    assert!(embedded.windows(built.len()).any(|window| window == built), "{name}");
}

/// Saves a well-formed table in which every position is drawn. A real one takes seconds to build.
fn save_drawn_table(folder: &TablebaseFolder, material: Material) {
    let block = pack_block(std::iter::repeat_n(Some(Wdl::Draw), ENTRIES_PER_BLOCK));
    let blocks = vec![block; material.entries().div_ceil(ENTRIES_PER_BLOCK)];
    folder.prepare().unwrap();
    folder.write(material, &WdlTable::assemble(material, &blocks)).unwrap();
}

#[test]
fn a_build_that_is_stopped_goes_on_and_comes_to_the_embedded_bytes() {
    let home = tempfile::tempdir().unwrap();
    let fresh = status(&Folders::under(home.path()), &["kkkk-k", "k-kkkk", "mmmm-m", "m-mmmm"]);
    assert!(!fresh.is_begun());
    let stop = AtomicBool::new(false);
    let stop_midway =
        &mut |progress: tablebase::BuildStatus| stop.store(progress.share > 0.8, Relaxed);
    assert!(!fresh.build(1, &stop, stop_midway).unwrap());

    let begun = fresh.again();
    assert!(begun.is_begun() && !begun.is_complete());
    let shares = build(&begun, 3);
    assert!(
        shares.is_sorted() && shares[0] > begun.outlook(1).share && shares[shares.len() - 1] > 0.99
    );
    assert!(begun.again().is_complete());
    assert!(build(&begun.again(), 1).is_empty());

    assert_is_embedded(&begun, "kkkk-k");
    assert_is_embedded(&begun, "mmmm-m");
}

#[test]
#[ignore = "proves an asset again"]
fn asset_proof_men_with_kings_build_to_the_embedded_bytes() {
    let home = tempfile::tempdir().unwrap();
    let status = status(&Folders::under(home.path()), &["kmm-km", "km-kmm"]);
    build(&status, 3);
    assert_is_embedded(&status, "kmm-km");
}

#[test]
#[ignore = "proves an asset again"]
fn asset_proof_six_kings_build_to_the_reference_counts() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    build(&status(&folders, &["kkk-kkk"]), 2);
    let engine = tablebase::engine(&folders);
    assert_eq!(counts("kkk-kkk", &engine.eval_data.american), [7_121_084, 10_631_632, 371_124]);
}

#[test]
fn six_kings_are_known_once_saved_and_a_bad_file_is_named_and_never_used() {
    let home = tempfile::tempdir().unwrap();
    let folders = Folders::under(home.path());
    let wdl =
        |engine: &Engine, text| American::parse(text).unwrap().wdl(&engine.eval_data.american);
    let six_kings = "B:WK1,K2,K3:BK30,K31,K32";
    let engine = tablebase::engine(&folders);
    assert_eq!(
        (wdl(&engine, six_kings), tablebase::unusable_files(&engine, &folders)),
        (None, vec![])
    );

    let status = status(&folders, &["kkk-kkk"]);
    save_drawn_table(&status.folder, material_named("kkk-kkk"));
    engine.eval_data.tablebase().look_again();
    assert_eq!(wdl(&engine, six_kings), Some(Wdl::Draw));

    let file_of = |name| status.folder.file(material_named(name));
    assert_eq!(wdl(&engine, "B:WK1,K2:BK29,K30,K31,K32"), None);
    let missing = Unusable { file: file_of("kkkk-kk"), flaw: Flaw::Missing };
    assert_eq!(tablebase::unusable_files(&engine, &folders), [missing]);

    let file = file_of("kkk-kkk");
    let whole = fs::read(&file).unwrap();
    let mut changed = whole.clone();
    changed[whole.len() / 2] ^= 1;
    for (bytes, damage) in [
        (&whole[..whole.len() / 2], Damage::CutShort),
        (&changed[..], Damage::Altered),
        (&b"a shopping list"[..], Damage::Foreign),
    ] {
        fs::write(&file, bytes).unwrap();
        let engine = tablebase::engine(&folders);
        assert_eq!([wdl(&engine, six_kings), wdl(&engine, six_kings)], [None, None]);
        let expected = [Unusable { file: file.clone(), flaw: Flaw::Damaged(damage) }];
        assert_eq!(tablebase::unusable_files(&engine, &folders), expected);
        assert_eq!(status.again().unusable(), expected);
    }
}

#[test]
#[ignore = "needs the six-piece tables, in the folder that OVERLEAP_TABLES names"]
fn built_tables_match_the_reference_counts_and_a_plain_solver() {
    let path = PathBuf::from(std::env::var_os("OVERLEAP_TABLES").unwrap());
    let eval_data = EvalData::with_tablebase(Tablebase::with_source(TablebaseFolder {
        path,
        folders: Folders::default(),
    }))
    .american;
    for (name, expected) in [
        ("kkkk-kk", [13_583_795, 7_661, 1_424]),
        ("kk-kkkk", [116_479, 750_945, 12_725_456]),
        ("kkk-kkk", [7_121_084, 10_631_632, 371_124]),
    ] {
        assert_eq!(counts(name, &eval_data), expected, "{name}");
    }
    let rng = &mut rng(1);
    for pieces in [5, 6] {
        let mut checked = 0;
        for material in Material::all(pieces) {
            let slices =
                [2_000, 500, 40, 4, 1, 1, 0][usize::from(material.kings + material.enemy_kings)];
            for _ in 0..slices {
                checked += check_slice(random_ending(material, rng), &eval_data);
            }
        }
        println!("{checked} positions of {pieces} pieces agree");
    }
}
