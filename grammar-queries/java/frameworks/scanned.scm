; when: Initializer\b|Repository\w*Impl\b

; A servlet container finds these by their bases, and Spring Data finds the body of a repository's fragment by its name.
((class_declaration [(superclass (_) @_base) (super_interfaces (_ (_) @_base))]) @also
  (#match? @_base "(Servlet|ServletContainer|WebApplication)Initializer$") (#set! is hook))
((class_declaration name: (_) @_name (super_interfaces)) @also (#match? @_name "Repository\\w*Impl$") (#set! is hook))
