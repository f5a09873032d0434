; A macro's arguments are mostly expressions, statements or items. Where they are none, their inner brackets may be.

((macro_invocation (token_tree "{") @tokens) (#set! as "fn f(){$}" "f($);" "fn f(){$;}"))
((macro_invocation (token_tree) @tokens) (#set! as "f($);" "fn f(){$}" "fn f(){$;}"))
((token_tree (token_tree "{") @tokens) (#set! as "fn f(){$}"))
((token_tree (token_tree) @tokens) (#set! as "f($);"))

; A macro that pastes its input into modules, as one does that runs the same tests in several settings.
((macro_rule right: (token_tree "mod" . (identifier) . (token_tree (token_repetition)+ @hole)) @tokens) (#set! as "fn f(){$}"))
