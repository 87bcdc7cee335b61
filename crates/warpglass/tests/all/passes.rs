//! Each pass has a file in `tests/passes`. It must change every function there whose name starts with `fires`, and none
//! whose name starts with `keeps`. What it makes of the others, and its remarks, are a snapshot.

use crate::judges::judge;
use crate::support::{data, kernel_files, read, request};
use std::collections::BTreeMap;
use warpglass::playground::{analyze, passes};

/// Each definition's text by its name, with the attributes that it has by number spelled out.
fn definitions(module: &str) -> BTreeMap<&str, String> {
    let groups = module.lines().filter_map(|line| line.strip_prefix("attributes ")?.split_once(" = "));
    let spelled = |text: &str| {
        groups.clone().fold(text.to_owned(), |text, (number, members)| {
            text.replace(&format!(" {number} "), &format!(" {members} "))
        })
    };
    let texts = module.split("define ").skip(1).map(|text| text.split_once("\n}\n").unwrap().0);
    texts.map(|text| (text.split(['@', '(']).nth(1).unwrap(), format!("define {}\n}}\n", spelled(text)))).collect()
}

/// Metadata is numbered as it is met, so a change to one function renumbers that of the next.
fn without_node_numbers(text: Option<&String>) -> Option<Vec<&str>> {
    Some(text?.split('!').map(|part| part.trim_start_matches(char::is_numeric)).collect())
}

#[test]
fn each_pass_fires_and_holds_back_where_its_file_says() {
    let folder = tempfile::tempdir().unwrap();
    // A switch changes no function; `openmp.rs` tests those.
    for (pass, _) in passes().filter(|pass| !pass.0.contains("-disable-")) {
        let source = read(data("passes").join(pass).with_extension("ll"));
        let [before, after] = [&[][..], &[pass]].map(|passes| {
            let mut request = request(&source, None, passes);
            request.remarks = true;
            warpglass::optimize(&request).unwrap_or_else(|failure| panic!("{pass}: {failure}"))
        });
        std::fs::write(folder.path().join("out.ll"), &after.listing.text).unwrap();
        judge(folder.path(), "llvm-as out.ll -o out.bc", pass);
        let (old, new, mut transcript) =
            (definitions(&before.listing.text), definitions(&after.listing.text), String::new());
        for (prefix, has_to_change) in [("fires", true), ("keeps", false)] {
            let names: Vec<_> = old.keys().filter(|name| name.starts_with(prefix)).collect();
            assert!(!names.is_empty(), "{pass} has no function that it {prefix}");
            for name in names {
                let has_changed = without_node_numbers(old.get(name)) != without_node_numbers(new.get(name));
                assert_eq!(
                    has_changed,
                    has_to_change,
                    "{pass} makes of @{name}:\n{}",
                    new.get(name).map_or("nothing", |it| it)
                );
                transcript.extend(new.get(name).filter(|_| has_changed).cloned());
            }
        }
        transcript.extend(
            after.remarks.iter().map(|it| format!("; line {}, {} {}: {}\n", it.line, it.kind, it.id, it.message)),
        );
        insta::with_settings!({snapshot_path => "../passes", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!(pass, transcript);
        });
    }
}

#[test]
fn each_pass_alone_and_each_analysis_takes_any_valid_ir() {
    let (folder, syntax) = (tempfile::tempdir().unwrap(), read(data("syntax.ll")));
    let debugged = kernel_files().into_iter().filter(|file| file.to_string_lossy().ends_with(".g.ll")).map(read);
    for source in debugged.chain([syntax]) {
        analyze(&request(&source, None, &[])).unwrap();
        for (pass, _) in passes() {
            let output =
                warpglass::optimize(&request(&source, None, &[pass])).unwrap_or_else(|failure| panic!("{failure}"));
            std::fs::write(folder.path().join("out.ll"), output.listing.text).unwrap();
            judge(folder.path(), "llvm-as out.ll -o out.bc", pass);
        }
    }
}
