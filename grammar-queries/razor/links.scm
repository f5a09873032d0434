; The forms that `grammar-queries/templates/razor.toml` and `cshtml.toml` make up.

; The markup is no field, and what it uses belongs to the file.
((field_declaration (_ (variable_declarator name: (_) @_name (lambda_expression) @also))) @binding (#eq? @_name "__") (#set! reach file))
((invocation_expression function: (_) @_made arguments: (_ (argument [(identifier) (member_access_expression)] @also))) (#eq? @_made "__handler") (#set! want template))

((invocation_expression function: (_) @_made arguments: (_ . (argument (_) @key))) @requests
  (#eq? @_made "__component") (#set! channel "template") (#set! file "{}.razor") (#set! is optional))
((invocation_expression function: (_) @_made arguments: (_ . (argument (_) @key))) @requests
  (#eq? @_made "__view_component") (#set! channel "component") (#set! kebab true) (#set! is optional))
((assignment_expression left: (_) @_layout right: (string_literal) @key) @requests
  (#eq? @_layout "Layout") (#set! channel "template") (#set! key "^[~/]*(.+?)(\\.cshtml)?$") (#set! file "./$1.cshtml" "Shared/$1.cshtml" "$1.cshtml"))

((invocation_expression function: (_) @_made arguments: (_ . (argument (_) @key) (argument (_) @prefix))) @requests
  (#eq? @_made "__action") (#set! channel "action") (#set! is optional))
((invocation_expression function: (_) @_made arguments: (_ . (argument (_) @key) .)) @requests
  (#eq? @_made "__action") (#set! channel "action") (#set! spelled "{folder}.{}") (#set! is optional))
((invocation_expression function: (_) @_made arguments: (_ . (argument (_) @key))) @requests
  (#eq? @_made "__visit") (#set! channel "page") (#set! file "Pages/{}.cshtml" "./{}.cshtml") (#set! edge references) (#set! is optional))
((invocation_expression function: (_) @_made arguments: (_ . (argument (_) @key))) @requests
  (#eq? @_made "__page_handler") (#set! channel "page") (#set! spelled "{folder}.{stem}.{}") (#set! is optional))
((invocation_expression function: (_) @_made arguments: (_ . (argument (_) @method) . (argument (_) @path))) @requests
  (#eq? @_made "__request") (#set! channel "http"))

((identifier) @_name @expr.this (#eq? @_name "__file") (#set! reach file))
((invocation_expression function: (_) @_made arguments: (_ . (argument (_) @path) . (argument (_) @value))) @route
  (#eq? @_made "__page") (#set! name "GET") (#set! is global))
