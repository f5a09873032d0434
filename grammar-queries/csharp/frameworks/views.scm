; when: \b(Partial)?View\(|Partial(Async)?\(|__partial\(|\bPageModel\b|ViewComponent|Component\.InvokeAsync|Controller\b|\.Action(Link)?\(

; A view is named, or else goes by the name of its action.
((invocation_expression function: (_) @_view arguments: (_ . (argument (string_literal) @key))) @requests
  (#match? @_view "^(this\\.)?(Partial)?View$|^(Html\\.(Render)?)?Partial(Async)?$|^__partial$") (#set! channel "template")
  (#set! key "^[~/]*(.+?)(\\.cshtml)?$") (#set! suffix "Controller ViewComponent")
  (#set! file "./$1.cshtml" "Views/{Class}/$1.cshtml" "Components/{Class}/$1.cshtml" "Shared/$1.cshtml" "$1.cshtml"))
((invocation_expression function: (_) @_view arguments: (_ . (argument (invocation_expression function: (_) @_nameof arguments: (_ (argument (identifier) @key)))))) @requests
  (#match? @_view "^(this\\.)?(Partial)?View$") (#eq? @_nameof "nameof") (#set! channel "template") (#set! is verbatim optional)
  (#set! suffix "Controller") (#set! file "Views/{Class}/{}.cshtml" "Shared/{}.cshtml"))
((invocation_expression function: (_) @_view arguments: (_) @_arguments) @requests
  (#match? @_view "^(this\\.)?(Partial)?View$") (#not-match? @_arguments "^\\(\\s*([$@]?\"|nameof)")
  (#set! channel "template") (#set! name "View") (#set! suffix "Controller ViewComponent Async")
  (#set! file "Views/{Class}/{function}.cshtml" "Components/{Class}/Default.cshtml" "Shared/{function}.cshtml"))

; A page's handlers render the page beside them.
((class_declaration (base_list) @_base body: (_ (method_declaration name: (_) @key @requests)))
  (#match? @_base "Page") (#set! key "^On(Get|Post|Put|Delete|Patch)\\w*") (#set! channel "template") (#set! file "./{stem}.cshtml") (#set! is hidden))
((class_declaration (base_list) @_base body: (_ (method_declaration name: (_) @key @provides)))
  (#match? @_base "Page") (#set! key "^On(?:Get|Post)(\\w+?)(Async)?$") (#set! channel "page") (#set! spelled "{folder}.{stem}.$1"))
((class_declaration (base_list) @_base body: (_ (method_declaration name: (_) @key @provides)))
  (#match? @_base "Page") (#set! key "^OnPost(Async)?$") (#set! channel "page") (#set! spelled "{folder}.{stem}.post"))

((class_declaration name: (_) @_class body: (_ (method_declaration (modifier) @_public name: (_) @key @provides)))
  (#match? @_class "Controller$") (#eq? @_public "public") (#set! channel "action") (#set! suffix "Controller")
  (#set! key "^(\\w+?)(Async)?$") (#set! spelled "{Class}.$1"))
((invocation_expression function: (_) @_link arguments: (_ . (argument (string_literal) @key) . (argument (string_literal) @prefix))) @requests
  (#match? @_link "^(Url\\.Action|Html\\.BeginForm)$") (#set! channel "action") (#set! is optional))
((invocation_expression function: (_) @_link arguments: (_ . (_) . (argument (string_literal) @key) . (argument (string_literal) @prefix))) @requests
  (#eq? @_link "Html.ActionLink") (#set! channel "action") (#set! is optional))

((class_declaration name: (_) @key @provides (base_list) @_base)
  (#match? @_base "ViewComponent") (#set! key "^(\\w+?)(ViewComponent)?$") (#set! spelled "$1") (#set! channel "component") (#set! via Invoke InvokeAsync))
((invocation_expression function: (_) @_invoke arguments: (_ . (argument (string_literal) @key))) @requests
  (#match? @_invoke "^(Component\\.InvokeAsync|ViewComponent)$") (#set! channel "component") (#set! is optional))
