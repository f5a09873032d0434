; when: __subclasses__|__init_subclass__|(?s)(getmembers|iter_modules|walk_packages|import_module)\(.*issubclass\(

; Code that asks for the subclasses of a class, or tests what it has loaded against one, makes those that it finds.
((attribute object: (_) @value attribute: (_) @_all) @requests (#eq? @_all "__subclasses__") (#set! channel "subtypes"))
((call function: (identifier) @_test arguments: (argument_list . (_) . [(identifier) (attribute)] @value)) @requests
  (#eq? @_test "issubclass") (#set! channel "subtypes"))
; A base that asks for its own, or that keeps each new one.
((class_definition name: (_) @value body: (_) @_body) @requests
  (#match? @_body "\\bcls\\.__subclasses__|(?s)def __init_subclass__.*(\\] *= *cls\\b[^.]|\\.(append|add|register)\\(cls\\))")
  (#set! channel "subtypes"))
