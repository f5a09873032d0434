; when: \brender\b

; In a view, a plain name is a partial's, and a record stands for the partial that is named like it.
((call method: (_) @_render arguments: (_ . (string) @key)) @requests
  (#eq? @_render "render") (#set! channel "template") (#set! is glob) (#set! key "^/?(.*/)?([^/]+)$")
  (#set! file "./$1_$2.*" "views/$1_$2.*" "application/$1_$2.*" "$1_$2.*"))
((call method: (_) @_render arguments: (_ . [(instance_variable) @key (identifier) @key (call method: (identifier) @key !arguments)])) @requests
  (#eq? @_render "render") (#set! channel "template") (#set! is glob verbatim hidden) (#set! key "^@?(\\w+?)(ies|s)?$")
  (#set! file "$1s/_$1.*" "$1ies/_$1y.*" "_$1.*"))
((call method: (_) @_render arguments: (_ . (string) (pair key: (_) @key value: (_)? @value) @gives)) (#eq? @_render "render"))
