; when: HttpClient|HttpRequestMessage|System\.Net\.Http|[cC]lient\.(Get|Post|Put|Patch|Delete)\w*Async|using Refit

((invocation_expression
   function: (member_access_expression expression: (_) @of name: [(generic_name . (identifier) @method) (identifier) @method])
   arguments: (argument_list . (argument (_) @path .))) @requests
  (#match? @method "^(Get(String|Stream|ByteArray|FromJson)?|(Post|Put|Patch)(AsJson)?|Delete(FromJson)?)Async$") (#match? @of "(?i)(client|http)(\\(\\))?$")
  (#set! channel "http") (#set! is optional))
((object_creation_expression type: (_) @_class arguments: (argument_list . (argument (_) @method .) . (argument (_) @path .))) @requests
  (#eq? @_class "HttpRequestMessage") (#set! channel "http"))
((interface_declaration body: (_ (method_declaration (attribute_list (attribute name: (_) @method (attribute_argument_list . (attribute_argument (_) @path))) @requests))))
  (#any-of? @method "Get" "Post" "Put" "Patch" "Delete") (#set! channel "http") (#set! is abstract))

((object_creation_expression initializer: (_ (assignment_expression left: (_) @_key right: (_) @path))) @mount (#eq? @_key "BaseAddress"))
((object_creation_expression type: (_) @_class arguments: (argument_list . (argument (_) @item .))) @text (#eq? @_class "Uri"))
