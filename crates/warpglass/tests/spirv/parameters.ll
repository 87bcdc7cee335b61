; Narrow and wide numbers lie between structs that are passed by value, of which one is never read.
; launch: {"block": 1, "args": [{"name": "byte", "type": "i8", "value": -3}, {"name": "small", "type": "u8", "bytes": [1, 2, 3]}, {"name": "flag", "type": "u8", "value": 1}, {"name": "large", "type": "u8", "bytes": [200, 0, 1, 128, 0, 0, 192, 63, 1, 2, 3, 4, 5, 6, 7, 8, 9, 0, 0, 0, 0, 0, 0, 0]}, {"name": "unread", "type": "u8", "bytes": [0, 0, 0, 0]}, {"name": "short", "type": "i16", "value": -300}, {"name": "long", "type": "i64", "value": 42949672960}, {"name": "out", "type": "i64", "len": 1}, {"name": "scaled", "type": "f32", "len": 1}]}
; remarks: none
target datalayout = "e-i64:64"

%large = type { i8, i16, float, i64, i32 }

define ptx_kernel void @parameters(i8 %byte, ptr byval([3 x i8]) %small, i1 %flag, ptr byval(%large) align 8 %large,
                                   ptr byval(i32) %unread, i16 %short, i64 %long, ptr %out, ptr %scaled) {
  %third.at = getelementptr i8, ptr %small, i32 2
  %third = load i8, ptr %third.at
  %all = load %large, ptr %large
  %half = extractvalue %large %all, 1
  %float = extractvalue %large %all, 2
  %pair = extractvalue %large %all, 3
  %last = extractvalue %large %all, 4
  %a = zext i8 %byte to i64
  %b = zext i8 %third to i64
  %c = sext i16 %half to i64
  %d = zext i16 %short to i64
  %e = zext i32 %last to i64
  %ab = mul i64 %a, %b
  %cd = mul i64 %c, %d
  %abcd = add i64 %ab, %cd
  %abcde = add i64 %abcd, %e
  %wide = xor i64 %pair, %long
  %kept = select i1 %flag, i64 %wide, i64 0
  %sum = add i64 %abcde, %kept
  store i64 %sum, ptr %out
  %twice = fadd float %float, %float
  store float %twice, ptr %scaled
  ret void
}
