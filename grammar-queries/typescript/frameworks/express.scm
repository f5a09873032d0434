; when: ["'](express|fastify|hono|koa-router|@koa/router)["']|express\.Router

; A path and then at least one handler, which tells a route from `map.get("/x")` and `client.post("/x", {..})`.
((call_expression
   function: (member_expression object: (_) @of property: (_) @method)
   arguments: (arguments . (string) @path
     [(arrow_function) (function_expression) (identifier) @value (member_expression) @value (array) (call_expression)]+) @route)
  (#any-of? @method "get" "post" "put" "patch" "delete" "head" "options" "all") (#match? @path "^.[/*]")
  (#not-match? @of "^(axios|http|https|client|agent|request|supertest)\\b"))
((call_expression
   function: (member_expression object: (call_expression) @of property: (_) @method)
   arguments: (arguments [(arrow_function) (function_expression) (identifier) @value (member_expression) @value (call_expression)]+) @route)
  (#any-of? @method "get" "post" "put" "patch" "delete" "all") (#match? @of "^[\\w.\\s]+\\.route\\("))
((call_expression function: (member_expression object: (_) @of property: (_) @_route) arguments: (arguments . (string) @path .)) @mount
  (#eq? @_route "route"))
((call_expression
   function: (member_expression object: (_) @of property: (_) @_use)
   arguments: (arguments . (string)? @path
     [(call_expression function: (identifier) @_require) @value (call_expression function: (_) @value) (identifier) @value (member_expression) @value] .) @mount)
  (#any-of? @_use "use" "route") (#eq? @_require "require"))
