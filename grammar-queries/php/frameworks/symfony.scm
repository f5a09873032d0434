; when: Symfony\\Component\\Routing\\(Attribute|Annotation)\\Route|AbstractController

((method_declaration attributes: (_ (_ (attribute . (_) @_route) @route)) name: (_) @handler) (#eq? @_route "Route") (#set! property "symfony-prefix"))
; On a class it is a prefix, unless the class is itself the action.
((class_declaration attributes: (_ (_ (attribute . (_) @_route) @route)) name: (_) @handler body: (_ (method_declaration !attributes name: (_) @_invoke)))
  (#eq? @_route "Route") (#eq? @_invoke "__invoke") (#set! via __invoke) (#set! is global) (#set! property "symfony-prefix"))
((class_declaration attributes: (_ (_ (attribute . (_) @_route parameters: (arguments [(argument !name (_) @path) (argument name: (_) @_key (_) @path .)]))))
   body: (_) @mount)
  (#eq? @_route "Route") (#eq? @_key "path"))
((class_declaration attributes: (_ (_ (attribute . (_) @_route parameters: (arguments (argument name: (_) @_key (_) @key .))))) body: (_) @also)
  (#eq? @_route "Route") (#eq? @_key "name"))

((attribute parameters: (arguments . (argument !name (_) @path))) @also)
((attribute parameters: (arguments (argument name: (_) @_key (_) @path .))) @also (#eq? @_key "path"))
((attribute parameters: (arguments (argument name: (_) @_key (_) @key .))) @also (#eq? @_key "name"))
((attribute parameters: (arguments (argument name: (_) @_key (_) @method .))) @also (#eq? @_key "methods"))
(attribute parameters: (arguments (argument (array_creation_expression (array_element_initializer (_) @element .)*) @text)))

([(method_declaration attributes: (_ (_ (attribute . (_) @middleware) @use)) name: (_) @handler)
  (class_declaration attributes: (_ (_ (attribute . (_) @middleware) @use)) name: (_) @handler)]
  (#any-of? @middleware "IsGranted" "IsCsrfTokenValid" "Security"))

((member_call_expression name: (_) @_generate arguments: (arguments . (argument [(string) (encapsed_string)] @key))) @requests
  (#any-of? @_generate "redirectToRoute" "generateUrl") (#set! channel "http"))
