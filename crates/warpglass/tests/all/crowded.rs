//! What the passes do differently where many blocks join.

use crate::support::request;
use warpglass::Engine;

/// More than any pass treats one at a time.
const CASES: usize = 150;
const LAUNCH: &str = r#"{"grid": 1, "block": 160, "args": [{"name": "out", "type": "i32", "len": 320}]}"#;

/// A switch on the thread's number. Each arm ends in `end#`, and gives the join its `%x#`.
fn switch(ty: &str, arm: &str, default: &str, as_word: &str) -> String {
    let each = |text: &str| (0..CASES).map(|case| text.replace('#', &case.to_string())).collect::<String>();
    let (cases, arms, entries) = (each("i32 #, label %case#\n"), each(arm), each("[%x#, %end#], "));
    format!(
        "@shared = addrspace(3) global [160 x i32] undef
        define i32 @odd(i32 %n, ptr %own) {{
          %is_odd = trunc i32 %n to i1
          br i1 %is_odd, label %yes, label %no
        yes:
          store i32 %n, ptr %own
          ret i32 7
        no:
          ret i32 %n
        }}
        define ptx_kernel void @kernel(ptr %out) {{
        entry:
          %t = call i32 @llvm.nvvm.read.ptx.sreg.tid.x()
          %result = getelementptr [2 x i32], ptr %out, i32 %t, i32 0
          %own = getelementptr [2 x i32], ptr %out, i32 %t, i32 1
          %near = getelementptr i32, ptr addrspacecast (ptr addrspace(3) @shared to ptr), i32 %t
          store i32 %t, ptr %near
          switch i32 %t, label %join [{cases}]
        {arms}
        join:
          %x = phi {ty} {entries}[{default}, %entry]
          %word = {as_word}
          store i32 %word, ptr %result
          ret void
        }}"
    )
}

#[test]
fn a_crowded_join_keeps_the_value_of_each_way() {
    let word = |arm: &str| switch("i32", arm, "-1", "add i32 %x, 1");
    let sources = [
        word("case#: store i32 #, ptr %own\n br label %end#\n end#: %x# = mul i32 %t, #\n br label %join\n"),
        word("case#: br label %end#\n end#: %x# = call i32 @odd(i32 %t, ptr %own)\n br label %join\n"),
        // The edge that is never taken comes from the block that absorbs the other.
        word("case#: br i1 false, label %join, label %end#\n end#: %x# = xor i32 %t, 1#\n br label %join\n").replace(
            "[-1, %entry]",
            &(0..CASES).fold("[-1, %entry]".to_owned(), |entries, case| format!("{entries}, [-2, %case{case}]")),
        ),
        word(
            "case#: %c# = icmp ult i32 %t, 70\n br i1 %c#, label %low#, label %end#\n low#: br label %end#
             end#: %x# = phi i32 [#, %low#], [1#, %case#]\n br label %join\n",
        ),
        switch(
            "i8",
            "case#: br label %end#\n end#: %x# = trunc i32 # to i8\n br label %join\n",
            "-1",
            "sext i8 %x to i32",
        ),
        switch(
            "ptr",
            "case#: store i32 1#, ptr %own\n br label %end#\n end#: %x# = getelementptr i8, ptr %own, i32 0\n br label %join\n",
            "%near",
            "load i32, ptr %x",
        ),
    ];
    for (number, source) in sources.iter().enumerate() {
        let run = |passes: &[&str], engine| {
            let outcome = warpglass::run(&request(source, Some(LAUNCH), passes), engine);
            let result = outcome.unwrap_or_else(|failure| panic!("switch {number} after {passes:?}: {failure}"));
            assert_eq!(result.findings, [], "switch {number} after {passes:?}");
            result.buffers
        };
        let expected = run(&[], Engine::Ir);
        for pass in ["simplifycfg", "sccp", "adce", "inline", "infer-address-spaces", "O2"] {
            assert!(run(&[pass], Engine::Ir) == expected, "switch {number} differs after {pass}");
        }
        for (level, engine) in ["O0", "O2"].into_iter().flat_map(|it| [(it, Engine::Ptx), (it, Engine::Amdgcn)]) {
            assert!(run(&[level], engine) == expected, "switch {number} differs on {engine} at {level}");
        }
    }
}
