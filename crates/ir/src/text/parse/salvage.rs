//! Verifies what was read without fault in a module that has errors elsewhere.
//!
//! A definition is left out if it leans on anything that was lost, since the verifier would only repeat that loss.

use super::Parser;
use crate::text::lexer::{Lexer, Token};
use crate::*;

impl Parser<'_> {
    pub(super) fn verify_what_is_whole(&mut self) {
        if self.has_given_up() || self.recovery.has_lost_layout {
            return;
        }
        if !self.pending_metadata.is_empty() {
            self.drop_metadata();
        }
        let mut sound = self.module.globals().to_vec();
        sound.retain(|id| self.whole_items.get(id).copied().is_some_and(|item| self.stands_alone(item)));
        self.recovery.errors.extend(verify::errors_in(&self.module, &sound));
    }

    /// Whether the types, attribute groups and globals that this text needs to know about were all read.
    fn stands_alone(&mut self, item: Span) -> bool {
        let has_lost_type = self.recovery.has_lost_type || !self.pending_types.is_empty();
        self.restart(Lexer::at(&self.text[..item.end as usize], item.start as usize));
        while self.token != Token::End {
            let (token, span, text) = (self.token, self.span, self.slice());
            let is_lost = match token {
                Token::Local if has_lost_type => self.type_name().is_ok_and(|ty| {
                    let is_type = self.type_spans.contains_key(&ty) || self.pending_types.contains_key(&ty);
                    is_type && self.module.types.layout(ty).is_none()
                }),
                Token::Global if text.starts_with("@llvm.") => self
                    .module
                    .find_global(&text[1..])
                    .is_none_or(|id| self.module[id].function().is_none() && !self.whole_items.contains_key(&id)),
                Token::AttributeGroup => self.recovery.has_lost_group && !self.has_group(text),
                // The block that it names may have been lost.
                _ => text == "blockaddress",
            };
            if is_lost {
                return false;
            }
            if self.span == span {
                self.advance();
            }
        }
        true
    }
}
