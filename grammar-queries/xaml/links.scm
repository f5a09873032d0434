; The forms that `grammar-queries/templates/xaml.toml` makes up.

((member_access_expression) @_text @also (#match? @_text "^__") (#set! want template))
((invocation_expression function: (_) @_made arguments: (_ . (argument (_) @key))) @requests
  (#eq? @_made "__include") (#set! channel "template") (#set! file "./{}" "{}") (#set! is optional))
