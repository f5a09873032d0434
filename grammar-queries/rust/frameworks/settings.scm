; when: env::|env!\(|\benv = "

((call_expression function: (_) @_get arguments: (_ . (_) @key)) @requests (#match? @_get "\\b(env|dotenvy?)::var(_os)?$") (#set! channel "setting"))
((call_expression function: (_) @_set arguments: (_ . (_) @key)) @provides (#match? @_set "\\benv::set_var$") (#set! channel "setting"))
((macro_invocation macro: (_) @_get (token_tree . (string_literal) @key)) @requests (#any-of? @_get "env" "option_env") (#set! channel "setting"))
