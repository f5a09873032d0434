; The forms that `grammar-queries/templates/blade.toml` makes up.

; A function is no variable, though they share a name.
((function_call_expression function: (name) @also) (#set! want any))
; It is the component that renders the template.
((variable_name) @_name @expr.name (#eq? @_name "$this"))
((function_call_expression function: (_) @_made arguments: (_ (argument (member_access_expression) @also))) (#eq? @_made "__member") (#set! want template))

((function_call_expression function: (_) @_made
   arguments: [(_ . (argument [(string) (encapsed_string)] @key)) (_ . (_) . (argument [(string) (encapsed_string)] @key))]) @requests
  (#eq? @_made "__include") (#set! channel "template") (#set! is glob) (#set! key "^(?:[\\w-]+::)?(.+)") (#set! separator ".")
  (#set! file "views/$1.blade.php" "$1.blade.php"))
((function_call_expression function: (_) @_made arguments: (_ . (argument (_) @key))) @requests
  (#eq? @_made "__component") (#set! channel "template") (#set! is hidden) (#set! key "^(?:.*\\.)?([\\w-]+)$") (#set! separator ".")
  (#set! file "components/{}.blade.php" "components/{}/index.blade.php" "components/{}/$1.blade.php"))
((function_call_expression function: (_) @_made arguments: (_ . (argument (_) @key))) @requests
  (#any-of? @_made "__component" "__livewire") (#set! channel "component") (#set! is optional) (#set! separator ".") (#set! kebab true)
  (#set! key "^(?:.*\\.)?([\\w-]+)$") (#set! file "Components/{}.php" "Livewire/{}.php") (#set! via "$1.__construct" "$1.mount" "$1.render"))
((function_call_expression function: (_) @_made
   arguments: (_ (argument (array_creation_expression (array_element_initializer . [(string) (encapsed_string)] @key . (_) @value) @gives))))
  (#any-of? @_made "__include" "__component"))

((function_call_expression function: (_) @_made arguments: (_ . (argument (_) @key))) @requests
  (#eq? @_made "__directive") (#set! channel "tag") (#set! is optional))
((function_call_expression function: (_) @_made arguments: (_ . (argument (_) @method) . (argument (_) @path))) @requests
  (#eq? @_made "__request") (#set! channel "http"))

; A form that a builder opens names its route in an option.
((scoped_call_expression scope: (_) @_form name: (_) @_open arguments: (_ (argument (array_creation_expression
   (array_element_initializer . (string) @_option . [(string) @key (array_creation_expression . (_ (string) @key))]))))) @requests
  (#eq? @_form "Form") (#any-of? @_open "open" "model") (#match? @_option "^.route.$") (#set! channel "http") (#set! name "POST"))
((scoped_call_expression scope: (_) @_form arguments: (_ (argument (array_creation_expression (array_element_initializer . (string) @_option . (string) @method))))) @also
  (#eq? @_form "Form") (#match? @_option "^.method.$"))
