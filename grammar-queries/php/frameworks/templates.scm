; when: \b(view|markdown|layout|text)[(:]|View::|\.twig["']

; Laravel's views, and Twig's templates.
([(function_call_expression function: (_) @_view arguments: (_ . (argument (_) @key)))
  (member_call_expression name: (_) @_view arguments: (_ . (argument [(string) (encapsed_string)] @key)))
  (scoped_call_expression scope: (_) @_view arguments: (_ . (argument [(string) (encapsed_string)] @key)))] @requests
  (#any-of? @_view "view" "markdown" "layout" "View") (#not-match? @key "\\.twig.$") (#set! channel "template")
  (#set! key "^(?:[\\w-]+::)?(.+)") (#set! separator ".") (#set! file "views/$1.blade.php" "$1.blade.php" "views/$1.php" "Views/$1.php" "views/{}.blade.php"))
((scoped_call_expression scope: (_) @_route name: (_) @_view arguments: (_ . (_) . (argument [(string) (encapsed_string)] @key))) @requests
  (#eq? @_route "Route") (#eq? @_view "view") (#set! channel "template") (#set! separator ".") (#set! file "views/{}.blade.php"))
((argument name: (_) @_view [(string) (encapsed_string)] @key) @requests
  (#any-of? @_view "view" "markdown" "text") (#set! channel "template") (#set! separator ".") (#set! file "views/{}.blade.php") (#set! is optional))
((argument [(string) (encapsed_string) (conditional_expression)] @key) @requests
  (#match? @key "\\.twig[\"']$") (#set! channel "template") (#set! key "^(?:@[\\w-]+/)?(.+)") (#set! file "templates/$1" "views/$1" "$1" "{}"))

; What they are given: in the call or its chain, in a variable that it names, or by a component or a mail.
(argument (array_creation_expression (array_element_initializer . [(string) (encapsed_string)] @key . (_) @value) @gives))
((argument (function_call_expression function: (_) @_compact arguments: (_ (argument [(string) (encapsed_string)] @key)*))) @gives
  (#eq? @_compact "compact") (#set! spelled "${}"))
((member_call_expression name: (_) @_with arguments: (_ . (argument [(string) (encapsed_string)] @key) @gives . (argument (_) @value))) (#eq? @_with "with"))
(assignment_expression left: (variable_name) @of
  right: (array_creation_expression (array_element_initializer . [(string) (encapsed_string)] @key . (_) @value) @gives))
(assignment_expression left: (subscript_expression . (variable_name) @of . [(string) (encapsed_string)] @key) right: (_) @value) @gives
((class_declaration name: (_) @gives (base_clause) @_base) (#match? @_base "(Component|Mailable|Page|Widget)$") (#set! is receiver hoisted))
