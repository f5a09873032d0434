; when: @Controller\b

; A controller's method names its view in what it returns, and fills a model for it.
((return_statement [(string_literal) (identifier) (field_access)] @key) @requests
  (#not-match? @key "^\"(redirect|forward):|^[a-z]\\w*$") (#set! channel "template") (#set! file "templates/{}.*" "WEB-INF/jsp/{}.jsp" "WEB-INF/views/{}.*") (#set! is hidden))
((object_creation_expression type: (_) @_view arguments: (_ . (_) @key)) @requests
  (#eq? @_view "ModelAndView") (#set! channel "template") (#set! file "templates/{}.*" "WEB-INF/jsp/{}.jsp" "WEB-INF/views/{}.*") (#set! is hidden))
((method_invocation name: (_) @_add arguments: (_ . (string_literal) @key . (_) @value .)) @gives
  (#any-of? @_add "addAttribute" "addObject" "put" "setAttribute") (#set! is hoisted))
