; when: django\.(conf\.)?urls

((call
   function: (identifier) @_path
   arguments: (argument_list . (string) @path
     (call function: (identifier) @_include
       arguments: (argument_list . [(string) @module (tuple . (string) @module) (tuple . (_) @value) (_) @value]))) @mount)
  (#any-of? @_path "path" "re_path" "url") (#eq? @_include "include"))
((call
   function: (identifier) @_path
   arguments: (argument_list . (string) @path . (call function: (attribute object: (_) @value attribute: (_) @_view))) @route)
  (#any-of? @_path "path" "re_path" "url") (#eq? @_view "as_view") (#set! via get post put patch delete))
((call function: (identifier) @_path arguments: (argument_list . (string) @path . [(identifier) (attribute) (lambda)] @value) @route)
  (#any-of? @_path "path" "re_path" "url"))
; A view within a decorator, as in `login_required(view)`.
((call
   function: (identifier) @_path
   arguments: (argument_list . (string) @path .
     (call function: (_) @_wrapper arguments: (argument_list . [(identifier) @value (attribute) @value (call)]))) @route)
  (#any-of? @_path "path" "re_path" "url") (#not-eq? @_wrapper "include"))
