; when: \*\w+Resolver\)
; with: github.com/99designs/gqlgen
; else: 99designs/gqlgen

; gqlgen: the field `Query.todos` is the method `Todos` of `queryResolver`.
((method_declaration receiver: (_) @_receiver name: (_)) @provides @key (#match? @_receiver "Resolver\\)$")
  (#set! key "^func\\s*\\(\\w*\\s*\\*(\\w+)Resolver\\)\\s*(\\w+)") (#set! spelled "$1.$2") (#set! kebab true) (#set! is verbatim) (#set! channel "gqlgen"))
