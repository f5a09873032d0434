; when: route\(|\$this(?s:.*)->(get|post|put|patch|delete)(Json)?\(|[jJ]son\(\s*["'][A-Z]|(get|post|put|patch|delete)Json\(

([(function_call_expression function: (_) @_route arguments: (arguments . (argument [(string) (encapsed_string)] @key)))
  (member_call_expression object: (function_call_expression) name: (_) @_route arguments: (arguments . (argument [(string) (encapsed_string)] @key)))]
  @requests (#any-of? @_route "route" "to_route") (#set! channel "http"))
((member_call_expression object: (_) @_test name: (_) @method arguments: (arguments . (argument (_) @path))) @requests
  (#match? @method "^(get|post|put|patch|delete)(Json)?$") (#match? @_test "(?s)^\\$this(\\s*->(actingAs|as|with|from|be|login).*)?$|^actingAs\\(")
  (#match? @path "/|^route\\(|(?i)^\\$\\w*(url|uri|path)$") (#set! channel "http") (#set! is optional))
((function_call_expression function: (_) @method arguments: (arguments . (argument (_) @path))) @requests
  (#match? @method "^(get|post|put|patch|delete)Json$") (#set! channel "http"))
((member_call_expression object: (_) @_test name: (_) @_send arguments: (arguments . (argument (_) @method) . (argument (_) @path))) @requests
  (#any-of? @_send "json" "call") (#match? @_test "^\\$this\\b") (#match? @method "^.(?i:get|post|put|patch|delete).$|^\\$method$") (#set! channel "http"))
