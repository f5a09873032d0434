; when: [gGsS]etenv\(|LookupEnv\(|viper\.|env(config)?:"

((call_expression function: (_) @_get arguments: (_ . (_) @key)) @requests
  (#match? @_get "^os\\.(Getenv|LookupEnv)$|^viper\\.(Get|IsSet)") (#set! channel "setting"))
((call_expression function: (_) @_set arguments: (_ . (_) @key)) @provides (#match? @_set "\\.Setenv$|^viper\\.Set(Default)?$") (#set! channel "setting"))
((field_declaration tag: (_) @key) @requests (#set! channel "setting") (#set! key "\\benv(?:config)?:\"(\\w+)") (#set! spelled "$1"))
