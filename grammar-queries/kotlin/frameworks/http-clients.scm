; when: retrofit2|io\.ktor\.client|RestTemplate|WebClient|WebTestClient|RestClient|MockMvc

((function_declaration (modifiers (annotation (constructor_invocation (user_type) @method (value_arguments . (value_argument (_) @path .)))) @requests))
  (#any-of? @method "GET" "POST" "PUT" "PATCH" "DELETE" "HEAD") (#set! channel "http") (#set! is abstract))
((call_expression . (navigation_expression . (_) @of (identifier) @method .) (value_arguments . (value_argument . (_) @path .))) @requests
  (#match? @method "^(get|post|put|patch|delete|head)(For(Object|Entity))?$") (#match? @of "(?i)(client|template|mvc|rest)$") (#set! channel "http"))
((call_expression . (navigation_expression (identifier) @_perform .) (value_arguments . (value_argument
   (call_expression . (identifier) @method (value_arguments . (value_argument . (_) @path .))) @requests)))
  (#eq? @_perform "perform") (#any-of? @method "get" "post" "put" "patch" "delete") (#set! channel "http"))
((call_expression . (navigation_expression . (call_expression . (navigation_expression . (_) @of (identifier) @method .)) (identifier) @_uri .)
   (value_arguments . (value_argument . (_) @path .))) @requests
  (#eq? @_uri "uri") (#any-of? @method "get" "post" "put" "patch" "delete") (#set! channel "http"))
