; when: env\(|\$_ENV|config\(|Config::

((function_call_expression function: (_) @_get arguments: (_ . (argument [(string) (encapsed_string) (class_constant_access_expression)] @key))) @requests
  (#any-of? @_get "env" "getenv" "config") (#set! channel "setting"))
((scoped_call_expression scope: (_) @_config name: (_) @_get arguments: (_ . (argument (_) @key))) @requests
  (#eq? @_config "Config") (#any-of? @_get "get" "has" "string" "integer" "boolean" "array") (#set! channel "setting"))
((scoped_call_expression scope: (_) @_config name: (_) @_set arguments: (_ . (argument (_) @key))) @provides
  (#eq? @_config "Config") (#eq? @_set "set") (#set! channel "setting"))
((subscript_expression . (variable_name) @_table . (_) @key) @requests (#eq? @_table "$_ENV") (#set! channel "setting"))
