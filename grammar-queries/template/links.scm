; What a template renders and requests.

((call_expression function: (identifier) @_made arguments: (arguments . (string) @key)) @requests
  (#eq? @_made "__include") (#set! channel "template") (#set! is glob) (#set! key "^(?:@[\\w-]+/)?(.+)")
  (#set! file "templates/$1" "_includes/$1" "snippets/$1.liquid" "sections/$1.liquid" "layout/$1.liquid" "$1" "$1.*"))
((pair key: (string) @key value: (_) @value) @gives)

((call_expression function: (identifier) @_made arguments: (arguments . (string) @key)) @requests
  (#eq? @_made "__template") (#set! channel "template") (#set! file "{}"))
((call_expression function: (identifier) @_made arguments: (arguments (array) @value @gives)) (#eq? @_made "__template"))
((method_definition name: (string) @key) @provides (#set! channel "template"))

((call_expression function: [(identifier) @_made (member_expression property: (_) @_made)] arguments: (arguments (string) @key)) @requests
  (#eq? @_made "__filter") (#set! channel "filter") (#set! is optional))
((call_expression function: (identifier) @_made arguments: (arguments (string) @key)) @requests
  (#eq? @_made "__tag") (#set! channel "tag") (#set! is optional))
((call_expression function: (identifier) @_made arguments: (arguments (string) @key)) @requests
  (#eq? @_made "__element") (#set! channel "element") (#set! is optional))
((call_expression function: (identifier) @_made arguments: (arguments (string) @key)) @requests
  (#eq? @_made "__load") (#set! channel "library") (#set! file "templatetags/{}.py") (#set! edge imports) (#set! is optional))

((call_expression function: (identifier) @_made arguments: (arguments . (string) @key)) @requests
  (#eq? @_made "__route") (#set! channel "http") (#set! separator ":"))
((call_expression function: (identifier) @_made arguments: (arguments . (string) @key)) @requests
  (#eq? @_made "__endpoint") (#set! channel "http") (#set! separator "."))
((call_expression function: (identifier) @_made arguments: (arguments . (string) @method . (string) @path)) @requests
  (#eq? @_made "__request") (#set! channel "http"))
