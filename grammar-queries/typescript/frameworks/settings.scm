; when: \benv\b|[cC]onfig(Service)?\.get

((assignment_expression left: [(member_expression object: (_) @_table property: (_) @key) (subscript_expression object: (_) @_table index: (_) @key)]) @provides
  (#match? @_table "^(process|import\\.meta|Bun)\\.env$") (#set! channel "setting"))
([(member_expression object: (_) @_table property: (_) @key) (subscript_expression object: (_) @_table index: (_) @key)] @requests
  (#match? @_table "^(process|import\\.meta|Bun)\\.env$") (#not-eq? @key "hasOwnProperty") (#set! channel "setting"))
((variable_declarator
   name: (object_pattern [(shorthand_property_identifier_pattern) @key (pair_pattern key: (_) @key) (object_assignment_pattern left: (_) @key)]*)
   value: (_) @_table) @requests
  (#match? @_table "^(process|import\\.meta|Bun)\\.env$") (#set! channel "setting") (#set! is verbatim))
; A checked copy, as of t3-env, or a worker's bindings.
((member_expression object: (_) @_table property: (_) @key) @requests
  (#match? @_table "^(\\w+\\.)?env$") (#match? @key "^[A-Z][A-Z0-9_]+$") (#set! channel "setting"))
((call_expression function: (_) @_get arguments: (arguments . (_) @key)) @requests
  (#match? @_get "(^Deno\\.env|\\bconfig(Service)?)\\.get(OrThrow)?$") (#set! channel "setting"))
