; when: \b(const|function) v[A-Z]

; The template writes `vFocus` as `v-focus`.
([(variable_declarator name: (identifier) @_name) (function_declaration name: (_) @_name)] @also (#match? @_name "^v[A-Z]") (#set! is hook))
