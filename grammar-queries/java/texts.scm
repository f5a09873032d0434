; Texts that are put together, from which the addresses of routes and requests are spelled out.

(binary_expression left: (_) @item operator: "+" right: (_) @item) @text
([(method_invocation object: (_) @_class name: (_) @_format arguments: (argument_list . (_) @pattern (_)* @item))
  (method_invocation object: (string_literal) @pattern name: (_) @_format arguments: (argument_list (_)* @item))] @text
  (#eq? @_class "String") (#any-of? @_format "format" "formatted"))
