; when: Twig_?(Simple)?(Filter|Function|Test)|Blade::

((object_creation_expression . (_) @_class
   (arguments . (argument (_) @key) .
     (argument [(array_creation_expression . (array_element_initializer (_) @value) . (array_element_initializer (_) @name))
                (member_call_expression object: (_) @value name: (_) @name) (scoped_call_expression scope: (_) @value name: (_) @name) (_) @value]))) @provides
  (#match? @_class "Twig_?(Simple)?(Filter|Test)$") (#set! channel "filter"))
((object_creation_expression . (_) @_class
   (arguments . (argument (_) @key) .
     (argument [(array_creation_expression . (array_element_initializer (_) @value) . (array_element_initializer (_) @name))
                (member_call_expression object: (_) @value name: (_) @name) (scoped_call_expression scope: (_) @value name: (_) @name) (_) @value]))) @provides
  (#match? @_class "Twig_?(Simple)?Function$") (#set! channel "helper"))
((attribute . (_) @_class (arguments . (argument [(string) (encapsed_string)] @key))) @provides (#match? @_class "AsTwig(Filter|Test)$") (#set! channel "filter"))
((attribute . (_) @_class (arguments . (argument [(string) (encapsed_string)] @key))) @provides (#match? @_class "AsTwigFunction$") (#set! channel "helper"))

((scoped_call_expression scope: (_) @_blade name: (_) @_add arguments: (_ . (argument (_) @key) . (argument (_) @value))) @provides
  (#eq? @_blade "Blade") (#any-of? @_add "directive" "if") (#set! channel "tag"))
((scoped_call_expression scope: (_) @_blade name: (_) @_add arguments: (_ . (argument (_) @key) . (argument (_) @value))) @provides
  (#eq? @_blade "Blade") (#eq? @_add "component") (#set! channel "template") (#set! via __construct render))
