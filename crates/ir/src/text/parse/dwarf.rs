//! The names that stand for numbers in debug information. Most are those of the DWARF 5 standard.

/// Names with a common front.
pub(super) struct Vocabulary {
    front: &'static str,
    names: &'static str,
    /// Whether vendors and later versions add names, which then start with a capital.
    is_open: bool,
}

impl Vocabulary {
    pub fn has(&self, word: &str) -> bool {
        let Some(name) = word.strip_prefix(self.front) else { return false };
        let unnumbered = name.trim_end_matches(|last: char| last.is_ascii_digit());
        (self.is_open && name.starts_with(|first: char| first.is_ascii_uppercase()))
            || (self.front == OPERATION.front && unnumbered != name && matches!(unnumbered, "lit" | "reg" | "breg"))
            || self.names.as_bytes().split(|&byte| byte == b' ').any(|known| known == name.as_bytes())
    }

    pub fn all(&self) -> Vec<String> {
        self.names.split(' ').map(|name| [self.front, name].concat()).collect()
    }
}

const fn open(front: &'static str, names: &'static str) -> Vocabulary {
    Vocabulary { front, names, is_open: true }
}

const fn closed(front: &'static str, names: &'static str) -> Vocabulary {
    Vocabulary { front, names, is_open: false }
}

pub(super) static TAG: Vocabulary = open(
    "DW_TAG_",
    "member pointer_type typedef const_type structure_type class_type union_type enumeration_type array_type base_type \
     reference_type rvalue_reference_type volatile_type restrict_type atomic_type immutable_type ptr_to_member_type \
     inheritance friend variable imported_declaration imported_module imported_unit template_type_parameter \
     template_value_parameter template_alias unspecified_type unspecified_parameters variant variant_part string_type \
     subroutine_type subrange_type generic_subrange set_type file_type packed_type shared_type interface_type \
     coarray_type dynamic_type thrown_type enumerator namespace module namelist namelist_item subprogram entry_point \
     inlined_subroutine formal_parameter label lexical_block try_block catch_block common_block common_inclusion \
     with_stmt access_declaration constant condition dwarf_procedure call_site call_site_parameter compile_unit \
     partial_unit type_unit skeleton_unit format_label function_template class_template null",
);
pub(super) static ENCODING: Vocabulary = open(
    "DW_ATE_",
    "signed unsigned float boolean signed_char unsigned_char address complex_float imaginary_float decimal_float \
     packed_decimal numeric_string edited signed_fixed unsigned_fixed",
);
pub(super) static OPERATION: Vocabulary = open(
    "DW_OP_",
    "deref plus plus_uconst minus mul div mod and or xor not neg abs shl shr shra eq ne lt le gt ge constu consts constx \
     const1u const1s const2u const2s const4u const4s const8u const8s const_type stack_value dup drop over pick swap rot \
     xderef deref_size xderef_size deref_type xderef_type addr addrx regx bregx fbreg regval_type piece bit_piece bra \
     skip nop call2 call4 call_ref call_frame_cfa push_object_address form_tls_address implicit_value implicit_pointer \
     entry_value convert reinterpret",
);
pub(super) static CONVENTION: Vocabulary = open("DW_CC_", "normal program nocall pass_by_reference pass_by_value");
pub(super) static LANGUAGE: Vocabulary = open("DW_LANG_", "C99");
pub(super) static LANGUAGE_NAME: Vocabulary = open("DW_LNAME_", "C");
pub(super) static VIRTUALITY: Vocabulary = closed("DW_VIRTUALITY_", "virtual pure_virtual none");
pub(super) static MACRO: Vocabulary = closed("DW_MACINFO_", "define undef start_file end_file vendor_ext");
pub(super) static ENUM_KIND: Vocabulary = closed("DW_APPLE_ENUM_KIND_", "Open Closed");
pub(super) static EMISSION: Vocabulary = closed("", "FullDebug LineTablesOnly DebugDirectivesOnly NoDebug");
pub(super) static NAME_TABLE: Vocabulary = closed("", "None Default GNU Apple");
pub(super) static CHECKSUM: Vocabulary = closed("CSK_", "MD5 SHA1 SHA256");
pub(super) static FIXED_POINT: Vocabulary = closed("", "Binary Decimal Rational");
pub(super) static FLAG: Vocabulary = closed(
    "DIFlag",
    "Prototyped Artificial Public Protected Private FwdDecl Explicit Virtual ObjectPointer StaticMember Vector BitField \
     EnumClass NoReturn Thunk NonTrivial TypePassByValue TypePassByReference LValueReference RValueReference \
     AllCallsDescribed ExportSymbols NameIsSimplified BigEndian LittleEndian SingleInheritance MultipleInheritance \
     VirtualInheritance IntroducedVirtual IndirectVirtualBase AppleBlock ObjcClassComplete ReservedBit4 Zero",
);
pub(super) static SUBPROGRAM_FLAG: Vocabulary = closed(
    "DISPFlag",
    "Definition Optimized LocalToUnit Virtual PureVirtual Deleted Pure Elemental Recursive MainSubprogram ObjCDirect Zero",
);
