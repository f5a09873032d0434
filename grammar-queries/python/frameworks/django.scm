; when: django\.(conf\.)?urls|django\.shortcuts|rest_framework\b.*\b(routers|reverse)

((call
   function: (identifier) @_path
   arguments: (argument_list . (_) @path
     (call function: (identifier) @_include
       arguments: (argument_list .
         [(string) @module (tuple . (string) @module . (string) @namespace) (tuple . (_) @value . (string) @namespace)
          (attribute object: (_) @value attribute: (_) @_urls) (_) @value]
         (keyword_argument value: (string) @namespace)?))) @mount)
  (#any-of? @_path "path" "re_path" "url") (#eq? @_include "include") (#eq? @_urls "urls"))
; The `urls` of a router may also be added to the list.
([(assignment right: [(attribute object: (_) @value attribute: (_) @_urls) @mount (binary_operator right: (attribute object: (_) @value attribute: (_) @_urls) @mount)])
  (augmented_assignment right: (attribute object: (_) @value attribute: (_) @_urls) @mount)]
  (#eq? @_urls "urls"))
((module (expression_statement (assignment left: (_) @_name right: (string) @namespace) @mount)) (#eq? @_name "app_name") (#set! reach file))
; What the admin or a router adds lies below wherever that is.
((function_definition name: (_) @_name body: (_) @mount) (#eq? @_name "get_urls") (#set! prefix "*"))

((call function: (identifier) @_path arguments: (argument_list . (_) @path . [(identifier) (attribute) (lambda)] @value) @route)
  (#any-of? @_path "path" "re_path" "url") (#set! property "django-guards"))
; A class, or a view within a decorator, as in `login_required(view)`.
((call function: (identifier) @_path arguments: (argument_list . (_) @path . (call function: (_) @_wrapper) @value) @route)
  (#any-of? @_path "path" "re_path" "url") (#not-eq? @_wrapper "include") (#set! via get post put patch delete __call__) (#set! property "django-guards"))
((call function: (identifier) @_path arguments: (argument_list (keyword_argument name: (_) @_name value: (string) @key)) @also)
  (#any-of? @_path "path" "re_path" "url") (#eq? @_name "name"))

((call function: (_) @_reverse arguments: (argument_list . (string) @key)) @requests
  (#match? @_reverse "^(urls\\.)?(reverse|reverse_lazy|redirect)$") (#set! channel "http") (#set! separator ":"))
