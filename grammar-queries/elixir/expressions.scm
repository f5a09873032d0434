; Elixir's values. A name without parentheses is a variable, unless a pipe or `&` makes it a function.

(dot left: (_) @of right: (alias . (sigil_name) @expr.path) (#set! want any))
(alias . (sigil_name) @expr.name (#set! want any))
(alias (sigil_name) @of . (sigil_name) @expr.path (#set! want any))
(alias (sigil_name) @of .) @expr.same
((identifier) @_name @expr.module (#eq? @_name "__MODULE__"))
(dot left: (atom) @expr.module)
(dot right: (alias) @of) @expr.same

((call target: (identifier) @_form @ignore) (#any-of? @_form "if" "unless" "case" "cond" "with" "for" "try" "receive" "quote" "unquote" "defstruct"))
(unary_operator operator: "&" operand: (binary_operator left: (call target: (_) @of) @expr.same operator: "/"))
(call target: (_) @callee (arguments (_)* @item)? (do_block)? @item) @expr.call
(binary_operator left: (_) @item operator: "|>" right: (call) @also)
(binary_operator left: (_) @item operator: "|>" right: (identifier) @expr.call (#set! want method))
(call target: (identifier) @expr.name (#set! want method))
(unary_operator operator: "&" operand: (binary_operator left: (identifier) @expr.name operator: "/") (#set! want method))
((dot left: (_) @of right: (identifier) @name) @expr.member (#match? @of "^([:A-Z][\\w.]*|__MODULE__[\\w.]*)$") (#set! want method))
(anonymous_function) @expr.closure
