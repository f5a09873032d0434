; when: etenv\(

((call_expression function: (_) @_get arguments: (_ . (_) @key)) @requests (#match? @_get "^(std::|secure_)?getenv$") (#set! channel "setting"))
((call_expression function: (_) @_set arguments: (_ . (_) @key)) @provides (#eq? @_set "setenv") (#set! channel "setting"))
