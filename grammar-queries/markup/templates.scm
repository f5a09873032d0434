; The forms that `src/languages/components/script.rs` makes up. Each is known by the text that is really written there.

((unary_expression argument: (_) @callee) @_text @expr.call (#match? @_text "^<"))
((unary_expression argument: (identifier) @_name @expr.name) @_text
  (#match? @_text "^<") (#set! kebab true) (#set! want any))
((unary_expression argument: (string) @module) @_text @import (#match? @_text "^="))
((labeled_statement label: (_) @name @binding) @_text (#not-match? @_text "^[\\w$]+\\s*:") (#set! is hoisted))
