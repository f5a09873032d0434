; when: environ|getenv|settings\b|Settings|\bconfig[\[.(]|\benv[.(]

((assignment left: (subscript value: (_) @_table subscript: (_) @key)) @provides
  (#match? @_table "\\b(environ|app\\.config)$") (#set! channel "setting"))
((call function: (_) @_set arguments: (argument_list . (_) @key)) @provides
  (#match? @_set "\\b(environ\\.setdefault|putenv|setenv)$") (#set! channel "setting"))
((subscript value: (_) @_table subscript: (_) @key) @requests (#match? @_table "\\b(environ|app\\.config)$") (#set! channel "setting"))
((comparison_operator . (string) @key . (_) @_table .) @requests (#match? @_table "\\benviron$") (#set! channel "setting"))
((call function: (_) @_get arguments: (argument_list . (_) @key)) @requests
  (#match? @_get "\\b(getenv|(environ|app\\.config)\\.(get|pop))$") (#set! channel "setting"))
; django-environ, environs and python-decouple.
((call function: (_) @_get arguments: (argument_list . (string) @key)) @requests
  (#match? @_get "^(env(\\.\\w+)?|config)$") (#match? @key "^.[A-Z][A-Z0-9_]+.$") (#set! channel "setting"))

((assignment left: (attribute object: (identifier) @_settings attribute: (_) @key)) @provides
  (#eq? @_settings "settings") (#match? @key "^[A-Z][A-Z0-9_]+$") (#set! channel "setting"))
((attribute object: (identifier) @_settings attribute: (_) @key) @requests
  (#eq? @_settings "settings") (#match? @key "^[A-Z][A-Z0-9_]+$") (#set! channel "setting"))
((call function: (identifier) @_get arguments: (argument_list . (identifier) @_settings . (string) @key)) @requests
  (#any-of? @_get "getattr" "hasattr") (#eq? @_settings "settings") (#set! channel "setting"))

; Pydantic fills each field from the variable of its name.
((class_definition superclasses: (_) @_bases body: (block (expression_statement (assignment left: (identifier) @key type: (_)) @provides)) @_body)
  (#match? @_bases "\\bBaseSettings\\b") (#not-match? @_body "env_prefix") (#set! channel "setting") (#set! upper true))
