; when: \b(render(_to_string)?|layout|helper_method)\b

((call method: (_) @_render arguments: (_ (pair key: (_) @_option value: [(string) (simple_symbol)] @key))) @requests
  (#any-of? @_render "render" "render_to_string") (#any-of? @_option "partial" ":partial") (#set! channel "template") (#set! is glob)
  (#set! key "^/?(.*/)?([^/]+)$") (#set! suffix "Controller")
  (#set! file "./$1_$2.*" "views/{class}/$1_$2.*" "views/$1_$2.*" "application/$1_$2.*" "$1_$2.*"))
((call method: (_) @_render arguments: [(_ . [(string) (simple_symbol)] @key) (_ (pair key: (_) @_option value: [(string) (simple_symbol)] @key) @_pair)]) @requests
  (#any-of? @_render "render" "render_to_string") (#match? @_pair "^:?(action|template)\\b") (#set! channel "template") (#set! is glob)
  (#set! key "^/?(.*/)?([^/]+)$") (#set! suffix "Controller")
  (#set! file "views/{class}/$1$2.*" "views/$1$2.*" "views/$1_$2.*" "application/$1$2.*"))
([(call !receiver method: (_) @_layout arguments: (_ . (string) @key)) (pair key: (_) @_layout value: (string) @key)] @requests
  (#any-of? @_layout "layout" ":layout") (#set! channel "template") (#set! file "layouts/{}.*" "views/{}.*") (#set! is optional))

((call method: (_) @_render arguments: (_ (pair key: (_) @_option value: (hash (pair key: (_) @key value: (_)? @value) @gives))))
  (#any-of? @_render "render" "render_to_string") (#any-of? @_option "locals" ":locals"))

((call !receiver method: (_) @_offer arguments: (_ (simple_symbol) @key @value @provides))
  (#eq? @_offer "helper_method") (#set! channel "helper") (#set! key "\\w+[?!]?") (#set! is verbatim optional))
