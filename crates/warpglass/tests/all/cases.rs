//! File cases. A file holds several, each of which starts with `; warpglass ARGUMENTS` and is the input to that
//! command, as `case.ll`; in C it is `//` and `case.c` or `case.cu`. A line `; launch: JSON` becomes `launch.json`. What the commands print is a snapshot, which
//! `INSTA_UPDATE=always cargo test` writes anew.

use crate::support::{read, warpglass};

#[test]
fn commands_print_what_they_should() {
    insta::glob!("..", "cases/*.{ll,c,cu}", |path| {
        let (text, folder, mut transcript) = (read(path), tempfile::tempdir().unwrap(), String::new());
        let extension = path.extension().unwrap().to_str().unwrap();
        let (file, comment) = (format!("case.{extension}"), if extension == "ll" { ";" } else { "//" });
        for case in text.split(&format!("{comment} warpglass ")).skip(1) {
            let (arguments, source) = case.split_once('\n').unwrap();
            let launch = source.lines().find_map(|line| line.strip_prefix(comment)?.strip_prefix(" launch: "));
            std::fs::write(folder.path().join(&file), source).unwrap();
            std::fs::write(folder.path().join("launch.json"), launch.unwrap_or_default()).unwrap();
            let output = warpglass(folder.path(), &[arguments.split(' ').collect(), vec![&*file]].concat(), b"");
            let (title, printed) = (source.lines().next().unwrap(), [output.stdout, output.stderr].concat());
            transcript += &format!(
                "$ {arguments} {title}\n{}[exit {}]\n\n",
                String::from_utf8(printed).unwrap(),
                output.status.code().unwrap()
            );
        }
        insta::with_settings!({snapshot_path => "../cases", prepend_module_to_snapshot => false, omit_expression => true}, {
            insta::assert_snapshot!("output", transcript);
        });
    });
}
