; The options of a component are one class, whose members `this` and the template see. The file is what importers get.

((export_statement "default" value: [(object) @definition.class @expr.unknown
                                     (call_expression arguments: (arguments . (object) @definition.class @expr.unknown))])
  (#set! name "default"))
([(program (export_statement "default") (expression_statement (arrow_function parameter: (_) @_tag @value @expr.name @import)))
  (program (expression_statement (arrow_function parameter: (_) @_tag @value @expr.name @import)) (export_statement "default"))]
  (#eq? @_tag "<") (#set! name "default") (#set! is glob))
((export_statement "default") @import (#set! is outward))
((pair key: (_) @_key value: (object) @expr.unknown) @binding (#any-of? @_key "methods" "computed" "watch" "components" "props"))
((pair key: (_) @_key value: (object (shorthand_property_identifier) @binding)) (#eq? @_key "components"))
((pair key: (_) @_key value: (object (method_definition) @also)) (#eq? @_key "computed") (#set! is property))
((pair key: (_) @_key value: (object (method_definition) @also)) (#eq? @_key "watch") (#set! is entry))
((export_statement value: [(object (method_definition) @also) (call_expression arguments: (arguments . (object (method_definition) @also)))])
  (#set! is entry))

; Props, and what `data` returns, are its fields. The functions within props and computed pairs are Vue's to call.

((pair key: (_) @_key value: (object (pair key: (_) @name) @binding)) (#eq? @_key "props"))
((pair key: (_) @_key value: (array (string) @name @binding)) (#eq? @_key "props"))
((pair key: (_) @_key value: (object (pair value: (object [(pair) (method_definition)] @also))))
  (#any-of? @_key "props" "computed" "watch") (#set! is entry))
((method_definition name: (_) @_name body: (_ (return_statement (object (pair key: (property_identifier) @name) @binding))))
  (#eq? @_name "data") (#set! reach class))
